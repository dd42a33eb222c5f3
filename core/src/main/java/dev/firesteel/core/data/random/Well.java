package dev.firesteel.core.data.random;

/** The WELL19937c generator of Panneton, L'Ecuyer and Matsumoto (2006). */
final class Well {
  private static final int WORDS = 624;
  private static final double LN_2 = Math.log(2);

  private final int[] state = new int[WORDS];
  private int position;
  private double spareGaussian = Double.NaN;

  Well(long seed) {
    state[0] = (int) (seed >>> 32);
    state[1] = (int) seed;
    for (int i = 2; i < WORDS; i++) {
      state[i] = 1812433253 * (state[i - 2] ^ state[i - 2] >> 30) + i;
    }
  }

  private int word(int ahead) {
    return state[(position + ahead) % WORDS];
  }

  private int nextWord() {
    int oldest = word(WORDS - 1) & Integer.MIN_VALUE | word(WORDS - 2) & Integer.MAX_VALUE;
    int near = word(0) ^ word(0) << 25 ^ word(70) ^ word(70) >>> 27;
    int far = word(179) >>> 9 ^ word(449) ^ word(449) >>> 1;
    int both = near ^ far;
    int next = oldest ^ near << 9 ^ far << 21 ^ both >>> 21;
    state[position] = both;
    position = (position + WORDS - 1) % WORDS;
    state[position] = next;
    next ^= next << 7 & 0xe46e1700;
    return next ^ next << 15 & 0x9b868000;
  }

  double nextDouble() {
    return ((long) (nextWord() >>> 6) << 26 | nextWord() >>> 6) * 0x1p-52;
  }

  /** Box and Muller's transform, which gives two at a time. */
  double nextGaussian() {
    double spare = spareGaussian;
    if (!Double.isNaN(spare)) {
      spareGaussian = Double.NaN;
      return spare;
    }
    double angle = 2 * Math.PI * nextDouble();
    double radius = StrictMath.sqrt(-2 * StrictMath.log(nextDouble()));
    spareGaussian = radius * StrictMath.sin(angle);
    return radius * StrictMath.cos(angle);
  }

  /** Algorithm SA of Ahrens and Dieter (1972). */
  double nextExponential() {
    double uniform = Math.max(nextDouble(), Double.MIN_NORMAL);
    int halvings = -1 - Math.getExponent(uniform);
    double rest = Math.scalb(uniform, halvings + 1) - 1;
    if (rest <= LN_2) {
      return halvings * LN_2 + rest;
    }
    double least = nextDouble();
    double term = LN_2;
    double series = LN_2;
    for (int k = 2; rest > series && series + term > series; k++) {
      term *= LN_2 / k;
      series += term;
      least = Math.min(least, nextDouble());
    }
    return (halvings + least) * LN_2;
  }
}
