package dev.firesteel.core.data.io;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/** Shares files out among partitions, keeping their order. A partition is an array of splits. */
public final class Splits {
  static final long MAX_GROUP_BYTES = 128L << 20;

  /** A file's last split may be this much larger than the others, to avoid a sliver. */
  private static final double SLACK = 1.1;

  /** Opening a file costs about as much as reading this many bytes. */
  private static final long OPEN_COST_BYTES = 4096;

  private Splits() {}

  /**
   * Cuts files as Spark does, into at most a block each. An empty file gives no split, and files
   * never share one.
   */
  public static List<FileSplit[]> cut(
      List<InputFile> files, int minPartitions, Predicate<InputFile> canBeCut) {
    long total = 0;
    for (InputFile file : files) {
      total += file.size();
    }
    long goal = total / Math.max(minPartitions, 1);
    List<FileSplit[]> splits = new ArrayList<>();
    for (InputFile file : files) {
      long size = Math.max(1, Math.min(goal, file.blockSize()));
      long start = 0;
      if (canBeCut.test(file)) {
        for (; (double) (file.size() - start) / size > SLACK; start += size) {
          splits.add(new FileSplit[] {new FileSplit(file, start, start + size)});
        }
      }
      if (start < file.size()) {
        splits.add(new FileSplit[] {new FileSplit(file, start, file.size())});
      }
    }
    return splits;
  }

  /** Gathers whole files into about {@code minPartitions} groups of like size. */
  public static List<FileSplit[]> group(List<InputFile> files, int minPartitions) {
    long remaining = 0;
    for (InputFile file : files) {
      remaining += cost(file);
    }
    long groupsLeft = Math.max(minPartitions, 1 + remaining / MAX_GROUP_BYTES);
    List<FileSplit[]> groups = new ArrayList<>();
    for (int next = 0; next < files.size(); groupsLeft--) {
      long goal = remaining / groupsLeft;
      List<FileSplit> group = new ArrayList<>();
      long taken = 0;
      do {
        taken += cost(files.get(next));
        group.add(FileSplit.whole(files.get(next++)));
      } while (next < files.size() && taken + cost(files.get(next)) / 2 <= goal);
      remaining -= taken;
      groups.add(group.toArray(new FileSplit[0]));
    }
    return groups;
  }

  private static long cost(InputFile file) {
    return file.size() + OPEN_COST_BYTES;
  }
}
