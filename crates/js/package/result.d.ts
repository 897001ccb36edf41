// Generated from result.schema.json by ./dev generate.

export type StepKind = "attacks" | "held-back" | "mortal-wounds" | "hazardous";

/**
 * In a list of chances, entry `k` is the chance of exactly `k`. Trailing zeros are left off.
 */
export interface Report {
  attackers: AttackerLosses[];
  end_states?: EndState[] | null;
  explanation?: Explanation | null;
  /**
   * The defender's losses in each of its model lines.
   */
  lines: LineLosses[];
  models_slain: number[];
  /**
   * The month up to which this edition's rules are followed.
   */
  rules_date: string;
  /**
   * Models lost by a unit that takes attacks in the defender's place.
   */
  screen_lost?: number[] | null;
  warnings: Problem[];
  /**
   * Overkill is not counted.
   */
  wounds_lost: number[];
}
export interface AttackerLosses {
  /**
   * The chance that the defender is destroyed once this attacker has finished.
   */
  target_destroyed: number;
  /**
   * From Lethal Ichor, Hazardous and the like.
   */
  wounds_lost: number[];
}
/**
 * One way to finish: the wounds then missing from each model line of the defender and the last attacker.
 */
export interface EndState {
  attacker: number[];
  chance: number;
  defender: number[];
}
export interface Explanation {
  steps: Step[];
  /**
   * The weapons in use, each as the index of its attacker, of its line and of itself.
   */
  weapons_used: [number, number, number][];
}
/**
 * One pool of attacks, or one source of mortal wounds. A list of rolls has several entries when the roll
 * depends on the model struck or on earlier losses; 7 means that no roll passes.
 */
export interface Step {
  ap: number;
  attacker: number;
  averages: Averages;
  /**
   * The least and most Damage of one attack.
   *
   * @minItems 2
   * @maxItems 2
   */
  damage_range: [number, number];
  feel_no_pain_on: number[];
  /**
   * Empty when the attacks hit without a roll.
   */
  hit_on: number[];
  kind: StepKind;
  name: string;
  /**
   * The rules that took part.
   */
  rules: StepRule[];
  save_on: number[];
  strength: number;
  toughness: number[];
  wound_on: number[];
}
/**
 * Dice left over after the target dies are counted as if against its last model, and are wasted.
 */
export interface Averages {
  attacks: number;
  damage: number;
  hits: number;
  shrugged: number;
  /**
   * Failed saves and Devastating Wounds.
   */
  unsaved: number;
  wasted: number;
  wounds: number;
  wounds_lost: number;
}
export interface StepRule {
  name: string;
  /**
   * `attacks`, `hit`, `wound`, `save`, `damage`, `feel-no-pain` or `aftermath`.
   */
  stage: string;
}
export interface LineLosses {
  id?: string | null;
  models_slain: number[];
}
export interface Problem {
  /**
   * A stable name for the kind of problem, such as `unknown-rule`.
   */
  code: string;
  message: string;
  /**
   * The field, such as `attackers[0].models[1].wounds`; empty for the whole input.
   */
  path: string;
}
