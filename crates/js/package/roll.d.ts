// Generated from roll.schema.json by ./dev generate.

export type Edition = 10 | 11;
export type RollKind = "charge" | "battle-shock";

/**
 * One roll of 2D6.
 */
export interface Roll {
  /**
   * For a charge: the gap in inches.
   */
  distance?: number | null;
  edition: Edition;
  /**
   * For Battle-shock: the total to reach.
   */
  leadership?: number | null;
  /**
   * Added to the roll.
   */
  modifier?: number | null;
  /**
   * A failed roll is made again.
   */
  reroll?: boolean | null;
  roll: RollKind;
  version?: number;
}
