import type { CharacterDef3 } from "./character_types.js";
import { checkedId, checkedNumber, id, put, vec3 } from "./layout.js";
import { agentDef, agentInfo } from "./nav_layouts.js";
import { NavMesh } from "./nav_mesh.js";
import type { AgentDef, AgentInfo } from "./nav_types.js";
import { space3 } from "./spaces.js";
import type { Id, Vec3 } from "./types.js";
import { World } from "./world.js";

/** The 3D world, with agents. It is right-handed, and Y is up unless a character is told otherwise. */
export class World3 extends World<Vec3, CharacterDef3> {
  #mesh?: NavMesh;

  constructor() {
    super(space3);
  }

  /** Gives the world a copy of the mesh, for its agents to walk on. */
  setNavMesh(mesh: NavMesh): void {
    if (!(mesh instanceof NavMesh)) throw new TypeError("mesh must be a NavMesh");
    this.run("set_nav_mesh", () => [mesh.address]);
  }

  /**
   * The world's own mesh, whichever it has at the time of each call. Agents see each change to it
   * in their next step, and snapshots hold it. It lasts as long as the world.
   */
  navMesh(): NavMesh {
    if (!this.#mesh || this.#mesh.disposed) this.#mesh = new NavMesh(this);
    return this.#mesh;
  }

  /** Adds an agent. It is a character, which `stepAgents` moves and `remove` takes out again. */
  addAgent(def: AgentDef = {}): Id {
    return this.query("add_agent", id, () => [put(agentDef, def, "agent", space3.c.default_agent)]);
  }

  /** What an agent is doing. */
  agent(which: Id): AgentInfo {
    return this.query("get_agent", agentInfo, () => [checkedId(which)]);
  }

  /**
   * Steers an agent that has no order, is paused, or is on a custom link. It lasts until it is set
   * again, and its Y is ignored. The agent still avoids the others.
   */
  setWantedVelocity(agent: Id, velocity: Vec3): void {
    this.run("set_wanted_velocity", () => [checkedId(agent), put(vec3, velocity, "velocity")]);
  }

  /** In the order in which they were added. */
  listAgents(): Id[] {
    return this.list("list_agents", id, () => []);
  }

  /** Steers and moves all agents for `dt` seconds. */
  stepAgents(dt: number): void {
    this.run("step_agents", () => [checkedNumber(dt, "dt"), 0]);
  }
}
