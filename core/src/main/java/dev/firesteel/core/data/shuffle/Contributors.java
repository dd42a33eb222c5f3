package dev.firesteel.core.data.shuffle;

import java.util.Arrays;
import java.util.BitSet;

/**
 * Which maps may have a block for each partition, so that a reducer's cost follows its blocks. A
 * map that wrote to few partitions is listed under each of them, in a byte or two. The others are
 * asked by every reducer.
 *
 * @param unlisted the maps that every reducer asks, in ascending order
 * @param listStarts where each partition's list starts, and where the last one ends
 * @param lists of {@link AscendingNumbers}
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record Contributors(int[] unlisted, int[] listStarts, byte[] lists) {

  public static Contributors unlisted(int[] maps) {
    return new Contributors(maps, new int[0], new byte[0]);
  }

  /** From each map's {@link MapOutput#partitions}, and the maps that wrote nothing at all. */
  public static Contributors of(byte[][] partitionsOfMap, BitSet empty) {
    int[] unlisted = new int[partitionsOfMap.length];
    int unlistedCount = 0;
    int partitions = 0;
    for (int map = 0; map < partitionsOfMap.length; map++) {
      byte[] packed = partitionsOfMap[map];
      if (packed.length == 0 && !empty.get(map)) {
        unlisted[unlistedCount++] = map;
      }
      for (int partition : unpack(packed)) {
        partitions = Math.max(partitions, partition + 1);
      }
    }
    int[] starts = listStarts(partitionsOfMap, partitions);
    return new Contributors(
        Arrays.copyOf(unlisted, unlistedCount), starts, lists(partitionsOfMap, starts));
  }

  private static int[] listStarts(byte[][] partitionsOfMap, int partitions) {
    int[] starts = new int[partitions + 1];
    int[] mapsSeen = new int[partitions];
    for (int map = 0; map < partitionsOfMap.length; map++) {
      for (int partition : unpack(partitionsOfMap[map])) {
        starts[partition + 1] += AscendingNumbers.sizeOfGap(map + 1 - mapsSeen[partition]);
        mapsSeen[partition] = map + 1;
      }
    }
    for (int partition = 0; partition < partitions; partition++) {
      starts[partition + 1] += starts[partition];
    }
    return starts;
  }

  private static byte[] lists(byte[][] partitionsOfMap, int[] starts) {
    byte[] lists = new byte[starts[starts.length - 1]];
    int[] ends = starts.clone();
    int[] mapsSeen = new int[starts.length];
    for (int map = 0; map < partitionsOfMap.length; map++) {
      for (int partition : unpack(partitionsOfMap[map])) {
        ends[partition] =
            AscendingNumbers.putGap(map + 1 - mapsSeen[partition], lists, ends[partition]);
        mapsSeen[partition] = map + 1;
      }
    }
    return lists;
  }

  private static int[] unpack(byte[] packed) {
    return AscendingNumbers.unpack(packed, 0, packed.length);
  }

  /** What the lists add to a message. */
  public long listBytes() {
    return lists.length + (long) Integer.BYTES * listStarts.length;
  }

  /** In ascending order. The caller does not change it. */
  int[] to(int partition) {
    if (partition + 1 >= listStarts.length) {
      return unlisted;
    }
    int[] listed = AscendingNumbers.unpack(lists, listStarts[partition], listStarts[partition + 1]);
    int[] all = Arrays.copyOf(listed, listed.length + unlisted.length);
    System.arraycopy(unlisted, 0, all, listed.length, unlisted.length);
    Arrays.sort(all);
    return all;
  }
}
