package dev.firesteel.core.data.compression;

/**
 * Whether a link or a disk is slower than the codec. Thread-safe.
 *
 * <p>Only plain bytes are timed: compressed ones no longer fill the link, and would make it look
 * fast. So there are two states. While it is <em>timed</em>, several slow samples in a row make it
 * <em>slow</em>, since one may only have met a collection or a busy core. It stays slow for a
 * stretch of bytes, and is then timed again. The stretches grow while the verdict stays the same.
 */
public final class Pace {
  /** 400 MB/s. LZ4 takes about 1.2 ns for a byte, there and back, and saves half or more. */
  private static final double SLOW_NANOS_PER_BYTE = 2.5;

  /** 200 Mbit/s. zstd takes twice as long as LZ4, and saves another tenth of the plain bytes. */
  private static final double VERY_SLOW_NANOS_PER_BYTE = 40;

  static final long FIRST_STRETCH = 32L << 20;
  private static final long LONGEST_STRETCH = 2L << 30;
  private static final int SAMPLES_TO_FORGET = 16;

  /** Much can delay a sample, but little can hurry it, so a fast one outweighs many slow ones. */
  private static final int WEIGHT_OF_FAST_SAMPLE = 8;

  /** The time of a smaller sample says more about latency than about speed. */
  private static final int TELLING_BYTES = 128 << 10;

  private final double slowNanosPerByte;
  private final long graceNanos;
  private final int smallestSample;
  private final int samplesToAgree;

  private long stretch = FIRST_STRETCH;
  private long leftOfStretch;
  private int samples;
  private int suspicion;
  private int verySlowInARow;
  private boolean verySlow;

  private Pace(double slowNanosPerByte, long graceNanos, int smallestSample, int samplesToAgree) {
    this.slowNanosPerByte = slowNanosPerByte;
    this.graceNanos = graceNanos;
    this.smallestSample = smallestSample;
    this.samplesToAgree = samplesToAgree;
  }

  /** A link that is encrypted starts as slow: most are, and TLS has its own cost for each byte. */
  public static Pace ofEncryptedLink() {
    Pace pace = new Pace(SLOW_NANOS_PER_BYTE, 0, Compressor.SMALLEST_PIECE, 3);
    pace.beginStretch();
    return pace;
  }

  /** Delays on loopback mostly come from busy cores, which compressing would only make busier. */
  public static Pace ofLoopback() {
    return new Pace(8, 2_000_000, 16 << 10, 32);
  }

  public static Pace ofDisk() {
    return new Pace(SLOW_NANOS_PER_BYTE, 0, 0, 3);
  }

  public synchronized boolean isSlow() {
    return leftOfStretch > 0;
  }

  synchronized boolean isVerySlow() {
    return verySlow;
  }

  /** Counts bytes, by their plain size, whose time says nothing. */
  public synchronized void passed(long bytes) {
    leftOfStretch = Math.max(0, leftOfStretch - bytes);
  }

  /** Counts plain bytes that took so long. */
  public synchronized void timed(long bytes, long nanos) {
    if (isSlow() || bytes < smallestSample) {
      passed(bytes);
      return;
    }
    if (++samples == samplesToAgree + SAMPLES_TO_FORGET) {
      stretch = FIRST_STRETCH;
    }
    boolean slow = nanos > graceNanos + bytes * slowNanosPerByte;
    suspicion = slow ? suspicion + 1 : Math.max(0, suspicion - WEIGHT_OF_FAST_SAMPLE);
    if (nanos <= graceNanos + bytes * VERY_SLOW_NANOS_PER_BYTE) {
      verySlowInARow = 0;
    } else if (bytes >= TELLING_BYTES) {
      verySlowInARow++;
    }
    if (suspicion == samplesToAgree) {
      beginStretch();
    }
  }

  private void beginStretch() {
    verySlow = verySlowInARow >= 2;
    leftOfStretch = stretch;
    stretch = Math.min(LONGEST_STRETCH, 4 * stretch);
    samples = 0;
    suspicion = Math.max(0, samplesToAgree - WEIGHT_OF_FAST_SAMPLE);
    verySlowInARow = 0;
  }
}
