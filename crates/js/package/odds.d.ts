// Generated from odds.schema.json by ./dev generate.

export interface Odds {
  /**
   * The chance of success.
   */
  chance: number;
}
