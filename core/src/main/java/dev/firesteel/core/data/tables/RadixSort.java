package dev.firesteel.core.data.tables;

/** Sorts ranks and their row numbers together, stably, most significant digit first. */
final class RadixSort {
  private static final int MOST_DIGIT_BITS = 11;
  private static final int MOST_FOR_INSERTION = 32;

  private final long[] ranks;
  private final int[] rows;
  private final long[] spareRanks;
  private final int[] spareRows;

  RadixSort(long[] ranks, int[] rows) {
    this.ranks = ranks;
    this.rows = rows;
    this.spareRanks = new long[ranks.length];
    this.spareRows = new int[ranks.length];
  }

  void sort(int from, int to) {
    if (to - from <= MOST_FOR_INSERTION) {
      sortByInsertion(from, to);
      return;
    }
    long least = ranks[from];
    long greatest = least;
    for (int i = from; i < to; i++) {
      least = Math.min(least, ranks[i]);
      greatest = Math.max(greatest, ranks[i]);
    }
    if (least == greatest) {
      return;
    }
    // The digit is cut from the span that is in use, so bits that all ranks share cost no pass.
    int spanBits = Long.SIZE - Long.numberOfLeadingZeros(greatest - least);
    int countBits = Integer.SIZE - Integer.numberOfLeadingZeros(to - from);
    int digitBits = Math.min(spanBits, Math.min(countBits, MOST_DIGIT_BITS));
    int start = from;
    for (int end : distribute(from, to, least, spanBits - digitBits, 1 << digitBits)) {
      if (end - start > 1) {
        sort(start, end);
      }
      start = end;
    }
  }

  /** Returns where each digit's bucket ends. */
  private int[] distribute(int from, int to, long least, int shift, int buckets) {
    int[] positions = new int[buckets];
    for (int i = from; i < to; i++) {
      positions[(int) ((ranks[i] - least) >>> shift)]++;
    }
    for (int digit = 0, start = from; digit < buckets; digit++) {
      int count = positions[digit];
      positions[digit] = start;
      start += count;
    }
    for (int i = from; i < to; i++) {
      int position = positions[(int) ((ranks[i] - least) >>> shift)]++;
      spareRanks[position] = ranks[i];
      spareRows[position] = rows[i];
    }
    System.arraycopy(spareRanks, from, ranks, from, to - from);
    System.arraycopy(spareRows, from, rows, from, to - from);
    return positions;
  }

  private void sortByInsertion(int from, int to) {
    for (int i = from + 1; i < to; i++) {
      long rank = ranks[i];
      int row = rows[i];
      int position = i;
      for (; position > from && ranks[position - 1] > rank; position--) {
        ranks[position] = ranks[position - 1];
        rows[position] = rows[position - 1];
      }
      ranks[position] = rank;
      rows[position] = row;
    }
  }
}
