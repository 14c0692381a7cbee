// How long a game is likely to take.

const SECONDS_A_TURN = { person: 7, bot: 1.7 };
const SECONDS_TO_HAND_OVER = 4;
const SECONDS_BETWEEN_ROUNDS = 20;

/** @param {{people: number, sharing: number, bots: number, hand: number}} table `sharing` of the people use this device @param {number} most */
export function lengthsOffered({ people, sharing, bots, hand }, most) {
  const handingOver = sharing > 1 ? sharing * SECONDS_TO_HAND_OVER : 0;
  const onceRound = people * SECONDS_A_TURN.person + bots * SECONDS_A_TURN.bot + handingOver;
  const minutesARound = ((hand + 2) * onceRound + SECONDS_BETWEEN_ROUNDS) / 60;
  return Array.from({ length: most }, (_, index) => {
    const minutes = (index + 1) * minutesARound;
    return { rounds: index + 1, minutes: minutes < 10 ? Math.ceil(minutes) : Math.round(minutes / 5) * 5 };
  });
}
