"""What the C headers cannot say about the Python and C# APIs.

A function or struct that is not named here is bound by the rules of api_types.py and api_calls.py.
Names stand without `sft_`, `sft2_` or `sft3_`.
"""

from dataclasses import dataclass
from enum import Enum, auto


class Default(Enum):
    ZERO = auto()
    TRUE = auto()
    ALL_LAYERS = auto()
    UNLIMITED = auto()


@dataclass(frozen=True)
class Call:
    name: str = ""  # If it differs from C's.
    comment: str = ""  # If C has none, or one that is about C.
    is_property: bool = False
    is_slow: bool = False  # Python releases the GIL, as it does for every batch.
    may_not_fit: bool = False  # `SFT_BLOCKED` gives false, not an exception.
    changes: str = ""  # In Python, keywords change what this function gets.
    optional: str = ""  # A list that may be left out, or a number that is 0 by default.
    whole: str = ""  # A struct whose fields Python does not also take as keywords.
    scratch: str = ""  # An object that is made if it is not given.
    as_array: bool = False  # Python returns a NumPy array, not a list.


# Types that each language has by hand, and that never grow.
VALUES = {"vec", "rotation", "box"}
# Structs with pointers. They are private, and the functions that take them are bound by hand.
PRIVATE_STRUCTS = {"mesh_def", "height_field_def", "chain_def", "tile_grid_def", "level_options",
                   "item", "events", "filter"}
BY_HAND = {"error_message", "error_index", "version", "simulation_version", "rotation_by",
           "pool_create", "set_log_callback", "make_mesh", "make_height_field", "make_chain",
           "make_tile_grid", "collect_events", "load_level", "level_item", "build_nav_mesh",
           "world_nav_mesh"}
LEFT_OUT = {"log_to_stderr", "level_marker"}

TYPE_NAMES = {"input": "character_input", "state": "character_state", "outcome": "character_move",
              "waypoint": "nav_waypoint", "heading": "nav_heading", "status": "error_code"}
# For parameters and fields. Python reserves `def` and `from`.
NAMES = {"def": "settings", "from": "start", "to": "end", "bytes": "data"}
MASKS = {"layers", "mask", "event_mask", "blocked_by", "passes_through"}
ENUM_PARAMETERS = {"progress": "sft_link_progress"}
DEFAULTS = {"center": Default.ZERO, "rotation": Default.ZERO, "contact_margin": Default.ZERO,
            "max_distance": Default.UNLIMITED, "max_cost": Default.UNLIMITED,
            "event_mask": Default.ALL_LAYERS, "paused": Default.TRUE}

COMMENTS = {
    "world": "Bodies and characters, their queries and events, and in 2D a crowd or in 3D agents.",
    "shape": "Immutable geometry that needs no world. A body keeps its own copy.",
    "snapshot": "A world's saved state, for rollback. It may outlive the world.",
    "pool": "A thread pool for batches. Results do not depend on it.",
    "flow_field_def": "The area that a flow field covers, and the units that it is for.",
    "status": "Why a call failed.",
    "character_shape": "The shape of a character.",
    "move_mode": "How a character's input moves it.",
    "SFT_CAPSULE": "A capsule.",
    "SFT_BOX": "A box.",
    "SFT_ROUND": "An ellipsoid, or in 2D a circle.",
    "SFT_DATA": "Other bytes. Of class \"warning\", the text is in `name`.",
    "SFT_MAX_TOUCHES": "The most touches that a move lists.",
}

CALLS = {
    "make_ball": Call("ball"),
    "make_box": Call("box", "An axis-aligned box between two corners."),
    "make_capsule": Call("capsule"),
    "make_oval": Call("oval"),
    "make_hull": Call("hull"),
    "make_compound": Call("compound", "Several shapes as one."),
    "make_cylinder": Call("cylinder"),
    "make_polygon": Call("polygon"),
    "make_placed": Call("placed"),
    "make_scaled": Call("scaled"),
    "shape_bounds": Call("bounds", is_property=True),

    "move_body": Call(comment="Moves a body over `dt` seconds: it carries characters, pushes them "
                              "and units, and crosses triggers. Without `rotation`, it has none."),
    "teleport_body": Call(comment="Sets a body's pose, without a sweep. Without `rotation`, it "
                                  "has none."),
    "move_bodies": Call(comment="Moves each body to its pose, as single moves in this order would. "
                                "If any is invalid, none moves."),
    "set_shape": Call(comment="Replaces a body's shape."),
    "set_layers": Call(comment="Sets the collision layers of a body or a unit."),
    "set_user_data": Call(comment="Sets the number that hits and events report for it."),
    "set_events": Call(comment="Sets which events a body, a character or a unit reports."),
    "set_event_units": Call(comment="Sets whether its events include a 2D crowd's units."),
    "body_count": Call(is_property=True),
    "set_tile": Call(comment="Changes one cell of a body whose shape is a tile grid."),
    "get_tile": Call(comment="One cell of a body whose shape is a tile grid."),
    "cast_rays": Call(comment="The first hit of each ray."),
    "overlapping_pairs": Call(comment="All pairs of bodies that touch or overlap, in fixed order.",
                              as_array=True),

    "move_all": Call(optional="outcomes"),
    "wall_beside": Call(comment="The nearest wall within the horizontal gap `reach` of a "
                                "character, whether or not it presses on it."),
    "get_state": Call(comment="A character's position, velocity and ground."),
    "pack_state": Call("pack"),
    "unpack_state": Call("unpack"),
    "character_positions": Call(comment="The positions of many characters."),
    "set_settings": Call(comment="Changes a character's settings, but not its position. "
                                 "Returns false if its new size does not fit.",
                         may_not_fit=True, changes="get_settings"),
    "set_height": Call(comment="Crouches or stands, keeping the feet in place. "
                               "Returns false under a low ceiling.", may_not_fit=True),
    "set_material_surface": Call(comment="Makes every face of this material ice or a conveyor "
                                         "belt, on bodies that have no surface of their own."),

    "get_unit": Call(comment="A unit's settings, with its position now."),
    "set_unit": Call(comment="Changes a unit's settings. A new position is a teleport.",
                     changes="get_unit"),
    "set_blocked_by": Call(comment="Sets the layers of the bodies that block a unit."),
    "set_passes_through": Call(comment="Sets the layers of the units that a unit passes through."),
    "unit_count": Call(comment="The number of units in the crowd.", is_property=True),
    "set_wanted_velocities": Call(comment="Steers units, in units/s, until it is set again."),
    "unit_positions": Call(comment="The centres of many units."),
    "make_flow_field": Call(is_slow=True),
    "flow_set_goals": Call("set_goals", optional="reach"),
    "flow_set_cost": Call("set_cost"),
    "flow_update": Call("update", "Makes new goals, costs and walls take effect.", is_slow=True),
    "flow_velocities": Call("velocities"),
    "flow_distance": Call("distance"),
    "sft2_find_path": Call(comment="The waypoints of a short path, or none if there is no path.",
                           is_slow=True),

    "give_order": Call(comment="Replaces the orders of units or agents. `speeds` may give each "
                               "its own speed.", optional="speeds"),
    "queue_order": Call(comment="Adds an order after those that they have: for waypoints.",
                        optional="speeds"),
    "get_agent": Call(comment="What an agent is doing."),
    "list_agents": Call(comment="The agents, in the order in which they were added."),

    "save": Call(scratch="snapshot"),
    "store": Call(comment="Serializes the world's state for a file or another machine."),
    "load": Call(optional="shapes"),
    "open_baked": Call(comment="Opens the bytes of a baked level."),
    "add_level": Call(comment="Adds a level's solids, and returns the first, which is a map's "
                              "tile grid."),

    "load_nav_mesh": Call("load", "Checks and reads a stored mesh."),
    "level_nav_mesh": Call("load_nav_mesh", "Reads the navigation mesh that `surefoot bake "
                                            "--navigation` put in the level."),
    "copy_nav_mesh": Call("copy"),
    "store_nav_mesh": Call("store"),
    "rebuild_nav_mesh": Call("rebuild"),
    "get_nav_settings": Call("settings", "What it was made for.", is_property=True),
    "nav_add_zone": Call("add_zone"),
    "nav_add_link": Call("add_link"),
    "nav_remove": Call("remove", "Takes out a zone or a link."),
    "nav_set_material_cost": Call("set_material_cost"),
    "sft3_find_path": Call(scratch="path"),
    "path_cost": Call(scratch="memory"),
    "path_points": Call("points", is_property=True),
    "path_complete": Call("complete", is_property=True),
    "path_length": Call("length", is_property=True),
    "nav_nearest": Call("nearest", "The nearest point of open floor."),
    "nav_random_point": Call("random_point", "Any point of open floor, which may be cut off from "
                                             "the rest. Over all seeds, they are spread evenly."),
    "nav_walk": Call("walk"),
    "make_nav_field": Call("make_field", is_slow=True),
    "field_heading": Call("heading", "Where the field leads from a point."),
    "field_random_point": Call("random_point"),
    "link_input": Call(whole="link"),
    "link_progress": Call(comment="Whether a character has crossed a link, or has fallen short or "
                                  "run out of time.", whole="link"),
    "nav_polygons": Call("polygons", as_array=True),
    "nav_links": Call("links"),
}
