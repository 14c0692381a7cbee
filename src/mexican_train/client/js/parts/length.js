// How long a game is likely to take.

const SECONDS_A_TURN = { person: 6, bot: 1 };
const SECONDS_TO_HAND_OVER = 4;
const SECONDS_BETWEEN_ROUNDS = 20;
/** In a slow game, the part of their time that people are taken to use. */
const SHARE_USED = 0.2;

/** `sharing` of the people use this device. @typedef {{people: number, sharing: number, bots: number, hand: number}} Company */

const turnsEach = (/** @type {Company} */ { hand }) => hand + 2;

/** @param {Company} company @param {number} rounds */
export function minutesFor(company, rounds) {
  const { people, sharing, bots } = company;
  const handingOver = sharing > 1 ? sharing * SECONDS_TO_HAND_OVER : 0;
  const onceRound = people * SECONDS_A_TURN.person + bots * SECONDS_A_TURN.bot + handingOver;
  const minutes = (rounds * (turnsEach(company) * onceRound + SECONDS_BETWEEN_ROUNDS)) / 60;
  return minutes < 10 ? Math.ceil(minutes) : Math.round(minutes / 5) * 5;
}

/** @param {Company} company @param {number} rounds @param {number} daysATurn */
export const daysFor = (company, rounds, daysATurn) =>
  Math.ceil(rounds * turnsEach(company) * company.people * daysATurn * SHARE_USED);
