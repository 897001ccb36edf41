// Generated from advice.schema.json by ./dev generate.

export type HeldFor = "attacks" | "hit" | "wound" | "save" | "damage";
export type TipKind = "fish-hits" | "fish-wounds" | "lethal-hits" | "firing-order";

export interface Advice {
  /**
   * With no stratagem on your unit.
   */
  baseline: Score;
  /**
   * The searches that did not try everything: `purchases`, `fishing`, `firing-order`, `choices`, `plagues`.
   */
  not_exhaustive: string[];
  /**
   * Your units as given, under each plague in place of the first. Empty if no plague reaches them.
   */
  plagues: PlagueScore[];
  /**
   * Every legal combination within the Command Points, best first; of equals, the cheapest.
   */
  purchases: Purchase[];
  /**
   * Free changes that help your unit as given.
   */
  tips: Tip[];
  warnings: Problem[];
  /**
   * Whether any purchase gains a percentage point, or a tenth of a wound or of a model, for each CP.
   */
  worth_buying: boolean;
}
export interface Score {
  /**
   * The chance to wipe their unit; for `survive` and `fewest-losses`, that yours is not wiped.
   */
  chance: number;
  /**
   * The chance is exactly 0 or 1.
   */
  is_sure?: boolean;
  /**
   * The same for models.
   */
  models: number;
  /**
   * The average wounds that they lose; for those two, that you lose.
   */
  wounds: number;
}
export interface PlagueScore {
  plague: string;
  score: Score;
}
export interface Purchase {
  /**
   * With `command-re-roll`: the best roll to hold it for, as `choices.command_reroll` takes it.
   */
  command_reroll?: Hold | null;
  cp: number;
  /**
   * Over the baseline: in chance, or for `damage` in wounds and for `fewest-losses` in models.
   */
  gain: number;
  gain_per_cp: number;
  /**
   * The stratagems' ids.
   */
  rules: string[];
  score: Score;
  /**
   * A part of this combination does as well.
   */
  wasteful: boolean;
}
/**
 * A Command Re-roll is spent on the first roll of this kind that fails, or is below its average.
 */
export interface Hold {
  roll: HeldFor;
  /**
   * Only for the weapon of this name; for a save, the enemy's.
   */
  weapon?: string | null;
}
export interface Tip {
  /**
   * Your unit's `choices`, with this one change.
   */
  choices: Choices;
  /**
   * Over your unit as given.
   */
  gain: number;
  kind: TipKind;
  score: Score;
}
/**
 * The attacking player's choices.
 */
export interface Choices {
  /**
   * Uses a legal choice of each model's weapons, the best against this target, in place of all of them.
   */
  best_weapons?: boolean;
  /**
   * What the rule `command-re-roll` is held for. The default is any wound roll.
   */
  command_reroll?: Hold;
  /**
   * 11th edition: weapons with Devastating Wounds roll to wound on critical hits too.
   */
  decline_lethal_hits?: boolean;
  /**
   * Names of the weapons that go first, in order. The rest follow as listed.
   */
  firing_order?: string[];
  /**
   * Names of weapons whose re-roll of failed hits also takes the hits that are not critical.
   */
  fish_hits?: string[];
  /**
   * The same for wound rolls.
   */
  fish_wounds?: string[];
  /**
   * The `id` of the character line that Precision aims at while it lives.
   */
  precision_target?: string | null;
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
