// A small LDtk project and a small brush map, for testing the programs and bindings that load them.
#pragma once

namespace surefoot::test {

// Two levels of 3 by 2 cells, side by side. West has a wall and a ladder, and East a wall and a
// chest.
inline constexpr const char* ldtk_rooms =
    R"({"defaultGridSize": 8, "worldLayout": "LinearHorizontal",
"defs": {"layers": [{"uid": 1, "__type": "IntGrid", "gridSize": 8,
  "intGridValues": [{"value": 1, "identifier": "rock"}, {"value": 2, "identifier": "ladder"}]}]},
"levels": [
  {"identifier": "West", "pxWid": 24, "pxHei": 16, "layerInstances": [
    {"__identifier": "Collisions", "__type": "IntGrid", "layerDefUid": 1, "__gridSize": 8,
     "__cWid": 3, "__cHei": 2, "intGridCsv": [1, 2, 0, 0, 0, 0]}]},
  {"identifier": "East", "pxWid": 24, "pxHei": 16, "layerInstances": [
    {"__identifier": "Things", "__type": "Entities", "__gridSize": 8,
     "entityInstances": [{"__identifier": "Chest", "px": [8, 0], "width": 8, "height": 8}]},
    {"__identifier": "Collisions", "__type": "IntGrid", "layerDefUid": 1, "__gridSize": 8,
     "__cWid": 3, "__cHei": 2, "intGridCsv": [0, 0, 0, 0, 0, 1]}]}]})";

// A floor of 256 by 256 by 16 with its top at 0, and a start 24 above it.
inline constexpr const char* brush_yard = R"({
"classname" "worldspawn"
{
( 0 0 -16 ) ( 0 1 -16 ) ( 0 0 -15 ) rock 0 0 0 1 1
( 0 0 -16 ) ( 0 0 -15 ) ( 1 0 -16 ) rock 0 0 0 1 1
( 0 0 -16 ) ( 1 0 -16 ) ( 0 1 -16 ) rock 0 0 0 1 1
( 256 256 0 ) ( 256 257 0 ) ( 257 256 0 ) grass 0 0 0 1 1
( 256 256 0 ) ( 257 256 0 ) ( 256 256 1 ) rock 0 0 0 1 1
( 256 256 0 ) ( 256 256 1 ) ( 256 257 0 ) rock 0 0 0 1 1
}
}
{
"classname" "info_player_start"
"origin" "64 96 24"
}
)";

}  // namespace surefoot::test
