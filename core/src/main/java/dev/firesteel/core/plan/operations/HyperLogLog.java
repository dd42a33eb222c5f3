package dev.firesteel.core.plan.operations;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * A sketch of a set of 64-bit hashes. It keeps the hashes themselves while that takes less room
 * than its registers would, so small sets are counted exactly and cheaply.
 *
 * <p>The estimate is Ertl's ("New cardinality estimation algorithms for HyperLogLog sketches",
 * 2017), which needs no table of corrections.
 */
final class HyperLogLog implements Serializable {
  private static final long serialVersionUID = 1L;

  private static final double LEAST_ERROR = 0.000017;
  private static final int LEAST_PRECISION = 4;
  private static final int MOST_PRECISION = 30;

  /** There are 2 to the power of this many registers. */
  private final int precision;

  /** An open-addressed set, in which 0 marks a free slot. Empty once there are registers. */
  private long[] hashes = new long[2];

  private int hashCount;

  /** For the hashes that start with its index, the longest run of zeros that follows, plus one. */
  private byte @Nullable [] registers;

  private HyperLogLog(int precision) {
    this.precision = precision;
  }

  /** An empty sketch whose estimates have at most this relative standard deviation. */
  static HyperLogLog withError(double relativeError) {
    if (!(relativeError > LEAST_ERROR)) {
      throw new IllegalArgumentException(
          "The relative error must be above 0.000017, but got "
              + relativeError
              + ". For an exact answer, use distinct().count().");
    }
    int precision = (int) Math.ceil(2 * Math.log(1.04 / relativeError) / Math.log(2));
    return new HyperLogLog(Math.max(LEAST_PRECISION, Math.min(MOST_PRECISION, precision)));
  }

  HyperLogLog add(long hash) {
    if (registers == null) {
      remember(hash == 0 ? 1 : hash);
    } else {
      int index = (int) (hash >>> (Long.SIZE - precision));
      int rank = Math.min(Long.numberOfLeadingZeros(hash << precision), Long.SIZE - precision) + 1;
      registers[index] = (byte) Math.max(registers[index], rank);
    }
    return this;
  }

  HyperLogLog addAll(HyperLogLog other) {
    byte[] others = other.registers;
    if (others == null) {
      addEach(other.hashes);
    } else {
      byte[] own = registers == null ? switchToRegisters() : registers;
      for (int i = 0; i < own.length; i++) {
        own[i] = (byte) Math.max(own[i], others[i]);
      }
    }
    return this;
  }

  long estimate() {
    if (registers == null) {
      return hashCount;
    }
    double size = registers.length;
    int untouched = 0;
    double sum = 0;
    for (byte rank : registers) {
      if (rank == 0) {
        untouched++;
      } else {
        sum += Math.scalb(1.0, -rank);
      }
    }
    // What the untouched registers add is a series that converges within a few terms.
    double power = untouched / size;
    sum += untouched;
    for (double weight = size; power > 0 && power < 1; weight *= 2) {
      power *= power;
      sum += power * weight;
    }
    return Math.round(size * size / (2 * Math.log(2)) / sum);
  }

  private void remember(long hash) {
    int mask = hashes.length - 1;
    int slot = (int) hash & mask;
    while (hashes[slot] != 0 && hashes[slot] != hash) {
      slot = (slot + 1) & mask;
    }
    if (hashes[slot] == 0) {
      hashes[slot] = hash;
      if (++hashCount > hashes.length / 2) {
        grow();
      }
    }
  }

  private void grow() {
    // Even the coarsest sketch counts a few dozen values exactly.
    if ((long) hashes.length * Long.BYTES >= Math.max(1 << precision, 1024)) {
      switchToRegisters();
      return;
    }
    long[] old = hashes;
    hashes = new long[old.length * 2];
    hashCount = 0;
    addEach(old);
  }

  private byte[] switchToRegisters() {
    byte[] fresh = new byte[1 << precision];
    long[] old = hashes;
    registers = fresh;
    hashes = new long[0];
    addEach(old);
    return fresh;
  }

  private void addEach(long[] slots) {
    for (long hash : slots) {
      if (hash != 0) {
        add(hash);
      }
    }
  }
}
