// Generated from fight-result.schema.json by ./dev generate.

export type Who = "you" | "they";

export interface FightReport {
  /**
   * The chance that both units are destroyed.
   */
  both_wiped: number;
  /**
   * The chance of the charge roll; 1 if there is none. A failed charge ends the fight.
   */
  charge: number;
  /**
   * In the first round, as the units stand.
   */
  strikes_first: Who;
  theirs: Fate;
  warnings: Problem[];
  yours: Fate;
}
/**
 * In a list of chances, entry `k` is the chance of exactly `k`.
 */
export interface Fate {
  /**
   * The chance that it then fails its next Battle-shock test. It needs a `leadership`.
   */
  battle_shocked?: number | null;
  /**
   * The chance that it lives but is weak enough to test: below half strength, or in 11th edition at half.
   */
  below_half: number;
  lines: LineFate[];
  /**
   * The average for its slain models. It needs `points` on every line.
   */
  points_lost?: number | null;
  survivors: number[];
  wiped: number;
  /**
   * The same, by the end of each round.
   */
  wiped_after: number[];
  /**
   * The wounds that the unit is down by, counted from its start.
   */
  wounds_lost: number[];
}
export interface LineFate {
  id?: string | null;
  survivors: number[];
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
