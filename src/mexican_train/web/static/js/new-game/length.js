// How long a game is likely to take.

const FEWEST_ROUNDS = 3;
const SECONDS_A_TURN = { person: 7, bot: 1.7 };
const SECONDS_BETWEEN_ROUNDS = 20;

/** @param {{people: number, bots: number, hand: number}} table @param {number} chosen @param {number} most */
export function lengthsOffered({ people, bots, hand }, chosen, most) {
  const turns = hand + 2;
  const seconds =
    turns * (people * SECONDS_A_TURN.person + bots * SECONDS_A_TURN.bot) + SECONDS_BETWEEN_ROUNDS;
  const lengths = [];
  for (let rounds = Math.min(FEWEST_ROUNDS, chosen); rounds <= most; rounds++)
    lengths.push({ rounds, minutes: Math.max(5, Math.round((rounds * seconds) / 300) * 5) });
  return lengths;
}
