package dev.firesteel.core.data.random;

/** Draws whole numbers from a Poisson distribution. */
public final class Poisson {
  private static final double LEAST_MEAN_FOR_REJECTION = 40;

  private final double mean;
  private final Well random;

  public Poisson(double mean, long seed) {
    this.mean = mean;
    this.random = new Well(seed);
  }

  public long next() {
    if (mean < LEAST_MEAN_FOR_REJECTION) {
      return byProducts(mean);
    }
    double whole = Math.floor(mean);
    return byProducts(mean - whole) + (long) (whole + offsetByRejection(whole));
  }

  /** Knuth's method: counts the uniform numbers whose product stays above a limit. */
  private long byProducts(double smallMean) {
    if (smallMean == 0) {
      return 0;
    }
    double limit = StrictMath.exp(-smallMean);
    long count = 0;
    for (double product = random.nextDouble(); product >= limit; product *= random.nextDouble()) {
      count++;
    }
    return count;
  }

  /**
   * Devroye's method (1981) for a whole mean. The envelope is a normal body, an exponential tail
   * and the mean itself.
   */
  private double offsetByRejection(double whole) {
    double tailStart = StrictMath.sqrt(whole * StrictMath.log(32 * whole / Math.PI + 1));
    double width = 2 * whole + tailStart;
    double body = StrictMath.sqrt(Math.PI * width) * StrictMath.exp(1 / (8 * whole));
    double tail = width / tailStart * StrictMath.exp(-tailStart * (1 + tailStart) / width);
    while (true) {
      double part = random.nextDouble() * (body + tail + 1);
      if (part > body + tail) {
        return 0;
      }
      double point;
      double logEnvelope;
      if (part <= body) {
        double normal = random.nextGaussian();
        point = normal * StrictMath.sqrt(width / 2) - 0.5;
        if (point > tailStart || point < -whole) {
          continue;
        }
        logEnvelope = 1 / (8 * whole) - normal * normal / 2;
      } else {
        point = tailStart + width / tailStart * random.nextExponential();
        logEnvelope = -tailStart * (point + 1) / width;
      }
      double offset = point < 0 ? Math.floor(point) : Math.ceil(point);
      double logDensity =
          offset * StrictMath.log(whole) - logFactorial(whole + offset) + logFactorial(whole);
      if (logEnvelope - random.nextExponential() < logDensity) {
        return offset;
      }
    }
  }

  /** Stirling's series. */
  private static double logFactorial(double n) {
    if (n < 2) {
      return 0;
    }
    double correction = 1 / (12 * n) - 1 / (360 * n * n * n);
    return n * StrictMath.log(n) - n + StrictMath.log(2 * Math.PI * n) / 2 + correction;
  }
}
