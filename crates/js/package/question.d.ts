// Generated from question.schema.json by ./dev generate.

export type Edition = 10 | 11;
export type Goal = "wipe" | "damage" | "survive";
export type Phase = "shooting" | "fight";
export type Who = "you" | "they";
/**
 * `intervention` is Heroic Intervention into a unit that has just charged; `close-intervention` is 11th
 * edition's 2 CP form, into any unit within 6".
 */
export type Opening = "charge" | "engaged" | "intervention" | "close-intervention";
export type Attacks = Attack | Attack[];
/**
 * Limits a change to some attacks.
 */
export type Only = "melee" | "ranged" | "psychic" | "mortal" | "stronger";
export type AmountReroll = "ones" | "below-average";
export type Reroll = "ones" | "failed" | "non-critical";
export type SingleReroll = "hit" | "wound" | "damage";
/**
 * A number, or dice text such as `D6+2`.
 */
export type Amount = number | string;
/**
 * Inches, or `melee`.
 */
export type Range = number | string;
export type HeldFor = "attacks" | "hit" | "wound" | "save" | "damage";
export type Defences = Defence | Defence[];
export type SaveReroll = "ones" | "failed";
/**
 * A fact about a unit's place on the table. Each is ignored on the side that it does not concern.
 */
export type Flag =
  | "half-range"
  | "stationary"
  | "charged"
  | "overwatch"
  | "indirect"
  | "spotted"
  | "cover"
  | "advanced"
  | "engaged"
  | "plunging-fire"
  | "target-in-cover";

/**
 * What is worth buying for your unit against theirs.
 */
export interface Question {
  /**
   * That mode's core stratagems replace the usual ones.
   */
  boarding_actions?: boolean;
  /**
   * Command Points in hand.
   */
  cp: number;
  distance?: number | null;
  edition: Edition;
  goal: Goal;
  phase: Phase;
  /**
   * Judges by a whole fight, in place of one unit's attacks.
   */
  plan?: Plan | null;
  rulings?: Rulings;
  theirs: Unit;
  version?: number;
  /**
   * Ids of stratagems that the table does not allow.
   */
  without?: string[];
  /**
   * Its `detachments` say which stratagems there are.
   */
  yours: Unit;
}
/**
 * How a fight comes about, and how long it lasts.
 */
export interface Plan {
  charge_modifier?: number;
  charge_reroll?: boolean;
  /**
   * The gap in inches, for the shooting and the charge roll.
   */
  distance?: number | null;
  /**
   * The side that charges or intervenes, or whose turn it is if the units are already engaged.
   */
  opener?: Who & string;
  opening?: Opening & string;
  /**
   * The other side fires Overwatch.
   */
  overwatch?: boolean;
  /**
   * Otherwise the charge is taken to succeed. It needs `distance`.
   */
  roll_charge?: boolean;
  /**
   * Fight phases, from 1 to 5. The players' turns alternate.
   */
  rounds?: number;
  /**
   * The opener shoots before it charges.
   */
  shoot_first?: boolean;
}
/**
 * Readings of the rules that differ from the defaults.
 */
export interface Rulings {
  /**
   * 11th edition: Damage changes made when an attack is allocated also apply to Devastating Wounds.
   */
  reduce_devastating_wounds?: boolean;
  /**
   * When an Attached unit loses all its bodyguards or leaders, the rest use their own Starting Strength.
   */
  split_starting_strength?: boolean;
}
/**
 * A unit has the same shape on either side.
 */
export interface Unit {
  /**
   * Every weapon that the unit could take, for editors. It plays no part.
   */
  armoury?: Weapon[];
  /**
   * Changes to this unit's attacks.
   */
  attack?: Attacks;
  choices?: Choices;
  /**
   * Changes to attacks against this unit.
   */
  defence?: Defences;
  /**
   * Ids of the army's detachments. When given, another detachment's rules are what-ifs.
   */
  detachments?: string[];
  /**
   * This attacker's own distance, in place of the scenario's.
   */
  distance?: number | null;
  /**
   * Such as `death-guard`. When given, another faction's rules are what-ifs.
   */
  faction?: string | null;
  /**
   * In any letter case.
   */
  keywords?: string[];
  models: Model[];
  /**
   * Mortal wounds that this unit deals when it attacks.
   */
  mortal_wounds?: MortalWounds[];
  name?: string | null;
  /**
   * This attacker's own phase, in place of the scenario's.
   */
  phase?: Phase | null;
  /**
   * Ids of the army's plagues, which come with any Afflicted that this unit's rules cause.
   */
  plagues?: string[];
  /**
   * Ids of the named rules that affect this unit.
   */
  rules?: string[];
  /**
   * The Poxwalkers that Shambling Wall can spend; the default is 10.
   */
  screen?: number | null;
  situation?: Flag[];
  /**
   * The default is the number of listed models.
   */
  starting_strength?: number | null;
  /**
   * Names of abilities that are not modelled. They are repeated in a warning.
   */
  unmodelled?: string[];
}
export interface Weapon {
  /**
   * As printed, such as `Sustained Hits D3` or `Anti-Vehicle 4+`.
   */
  abilities?: string[];
  /**
   * 0 or negative.
   */
  ap: number;
  attack?: Attacks;
  attacks: Amount;
  /**
   * Copies on each model of the line.
   */
  count?: number;
  damage: Amount;
  name?: string | null;
  /**
   * Weapons of a line that share this name are profiles of one weapon; `best_weapons` picks one.
   */
  profile_of?: string | null;
  range: Range;
  /**
   * Rules that affect this weapon alone.
   */
  rules?: string[];
  /**
   * Omitted for Torrent.
   */
  skill?: number | null;
  strength: number;
  /**
   * Carried, but not chosen to attack with.
   */
  unused?: boolean;
}
/**
 * Numbers are added to the roll, or to the value as printed: `"ap": -1` turns AP -1 into -2.
 */
export interface Attack {
  /**
   * Added to every weapon.
   */
  abilities?: string[];
  /**
   * Only against a unit with one of these keywords.
   */
  against?: string[];
  ap?: number;
  attacks?: number;
  /**
   * Added to AP on critical wounds only.
   */
  critical_ap?: number;
  critical_hit?: number | null;
  critical_wound?: number | null;
  /**
   * An addition, like Melta.
   */
  damage?: number;
  hit?: number;
  ignore_hit_penalties?: boolean;
  only?: Only | null;
  reroll_attacks?: AmountReroll | null;
  reroll_damage?: AmountReroll | null;
  reroll_hit?: Reroll | null;
  /**
   * One re-roll of each listed kind for the whole unit, spent on the first failure or low roll.
   */
  reroll_one?: SingleReroll[];
  reroll_wound?: Reroll | null;
  /**
   * Added to BS or WS, so 1 is worse. It is not subject to the cap on hit modifiers.
   */
  skill?: number;
  strength?: number;
  wound?: number;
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
/**
 * Numbers are added as in `attack`, so `"damage": -1` and `"ap": 1` help the defender.
 */
export interface Defence {
  ap?: number;
  /**
   * Applied when the attack is allocated.
   */
  damage?: number;
  feel_no_pain?: number | null;
  halve_damage?: boolean;
  hit?: number;
  invulnerable?: number | null;
  only?: Only | null;
  reroll_save?: SaveReroll | null;
  /**
   * Added to the Save as printed, so 1 is worse.
   */
  save?: number;
  /**
   * Added to armour saving throws, so 1 is better.
   */
  save_roll?: number;
  /**
   * Added to the attack's BS or WS, so 1 is worse.
   */
  skill?: number;
  /**
   * Applied when the unit is targeted, so it always reaches Devastating Wounds.
   */
  targeted_damage?: number;
  toughness?: number;
  wound?: number;
  /**
   * Sets the Damage of every allocated attack to 0.
   */
  zero_damage?: boolean;
}
/**
 * A line of identical models.
 */
export interface Model {
  attack?: Attacks;
  character?: boolean;
  count: number;
  /**
   * -1 to hit at this many wounds or fewer.
   */
  damaged?: number | null;
  /**
   * Hurts the model's own unit, and an attacker that is fighting or within 6".
   */
  deadly_demise?: Amount | null;
  defence?: Defences;
  feel_no_pain?: number | null;
  /**
   * Repeated in the result's `lines`.
   */
  id?: string | null;
  invulnerable?: number | null;
  /**
   * The unit has these while the line lives.
   */
  keywords?: string[];
  leadership?: number | null;
  /**
   * In inches.
   */
  movement?: number | null;
  name?: string | null;
  /**
   * For each model.
   */
  points?: number | null;
  /**
   * Rules that these models bear.
   */
  rules?: string[];
  /**
   * 7 means 7+.
   */
  save: number;
  toughness: number;
  /**
   * Boarding Actions: out of sight, so ranged attacks neither count nor strike these models.
   */
  unseen?: boolean;
  weapons?: Weapon[];
  wounds: number;
  /**
   * Already lost; only on a line with count 1.
   */
  wounds_lost?: number;
}
/**
 * `dice` D6 are rolled, and each that shows `on` or more deals `amount`.
 */
export interface MortalWounds {
  /**
   * The default is before them.
   */
  after_attacks?: boolean;
  amount: Amount;
  dice?: number;
  most?: number | null;
  /**
   * The default, 1, always succeeds.
   */
  on?: number;
}
