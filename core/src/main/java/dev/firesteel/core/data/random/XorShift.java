package dev.firesteel.core.data.random;

import java.nio.ByteBuffer;
import scala.util.hashing.MurmurHash3$;

/** Marsaglia's 64-bit xorshift generator, with the shifts 21, 35 and 4. */
public final class XorShift {
  private long state;

  /** The seed is scrambled first, so that neighbouring seeds give unrelated numbers. */
  public XorShift(long seed) {
    byte[] bytes = ByteBuffer.allocate(Long.BYTES).putLong(seed).array();
    int low = MurmurHash3$.MODULE$.bytesHash(bytes, MurmurHash3$.MODULE$.arraySeed());
    state = (long) MurmurHash3$.MODULE$.bytesHash(bytes, low) << 32 | Integer.toUnsignedLong(low);
  }

  /** At least 0, and less than 1. */
  public double nextDouble() {
    return (lowBits(26) << 27 | lowBits(27)) * 0x1p-53;
  }

  private long lowBits(int count) {
    state ^= state << 21;
    state ^= state >>> 35;
    state ^= state << 4;
    return state & (1L << count) - 1;
  }
}
