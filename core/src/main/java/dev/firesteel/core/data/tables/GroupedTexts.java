package dev.firesteel.core.data.tables;

import dev.firesteel.core.data.memory.SparePages;
import dev.firesteel.core.data.serializer.EncodedText;
import dev.firesteel.core.data.tables.Stretches.Stretch;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Values that are mostly lines of text, and that the program has not seen. They lie in heap pages
 * as bytes, which take less room than strings and give the collector nothing to copy. Every 128
 * keys share a lane, which is read in one sweep and taken apart within the processor's cache.
 *
 * <p>An entry has its key's place in the lane, its length in two bytes, and the characters. Any
 * other value stays an object, and its entry has that object's index instead.
 */
final class GroupedTexts implements GroupedValues {
  private static final int KEYS_IN_LANE = 128;
  private static final int HEADER = 3;
  private static final int AN_OBJECT = 0xffff;
  private static final int CACHE_LINE = 64;

  private static final int LANE_BYTES = 1152;
  private static final int CHAINED_ROW_BYTES = 14;

  /** A string's headers, and its place in the group. */
  private static final int STRING_BYTES = 48;

  private static final class Lane {
    final Stretch first = new Stretch();
    final long[] bytesAsGroup = new long[KEYS_IN_LANE];
    Stretch last = first;
    int rows;
  }

  private final SparePages spare;
  private final Stretches stretches;
  private final List<Lane> lanes = new ArrayList<>();
  private final Column objects = new Column(false);
  private long largestGroupBytes;
  private int mostRowsInLane;

  // The lane that is being read. Its rows are chained by key, each to the one before it. A place is
  // an entry's page and offset.
  private int chainedLane = -1;
  private final int[] counts = new int[KEYS_IN_LANE];
  private final int[] lastRows = new int[KEYS_IN_LANE];
  private int[] earlierRows = {};
  private long[] places = {};

  @SuppressWarnings("unused") // Keeps the compiler from dropping the loads of prefetch.
  private long prefetched;

  GroupedTexts(SparePages spare) {
    this.spare = spare;
    this.stretches = new Stretches(spare);
  }

  void addText(int id, EncodedText text) {
    Lane lane = laneOf(id);
    int at = append(lane, id % KEYS_IN_LANE, text.length(), text.length());
    text.copyTo(stretches.page(lane.last.page), at);
  }

  @Override
  public void add(int id, @Nullable Object value) {
    Lane lane = laneOf(id);
    int at = append(lane, id % KEYS_IN_LANE, AN_OBJECT, Integer.BYTES);
    ByteBuffer.wrap(stretches.page(lane.last.page)).putInt(at, objects.size());
    objects.add(value);
  }

  private Lane laneOf(int id) {
    while (lanes.size() <= id / KEYS_IN_LANE) {
      lanes.add(new Lane());
    }
    return lanes.get(id / KEYS_IN_LANE);
  }

  /** Begins an entry, and returns where its content goes. */
  private int append(Lane lane, int key, int lengthField, int length) {
    if (lane.last.limit - lane.last.end < HEADER + length) {
      lane.last = stretches.addAfter(lane.last, HEADER + length);
    }
    Stretch stretch = lane.last;
    byte[] page = stretches.page(stretch.page);
    int at = stretch.end;
    page[at] = (byte) key;
    page[at + 1] = (byte) lengthField;
    page[at + 2] = (byte) (lengthField >> 8);
    stretch.end = at + HEADER + length;
    mostRowsInLane = Math.max(mostRowsInLane, ++lane.rows);
    lane.bytesAsGroup[key] += STRING_BYTES + length;
    largestGroupBytes = Math.max(largestGroupBytes, lane.bytesAsGroup[key]);
    return at + HEADER;
  }

  @Override
  public long bytes() {
    return stretches.bytes()
        + objects.bytes()
        + (long) LANE_BYTES * lanes.size()
        + (long) CHAINED_ROW_BYTES * mostRowsInLane
        + largestGroupBytes;
  }

  @Override
  public void arrange(int keyCount) {}

  @Override
  public Group take(int id) {
    if (chainedLane != id / KEYS_IN_LANE) {
      if (chainedLane >= 0) {
        stretches.releaseAfter(lanes.get(chainedLane).first);
      }
      chainedLane = id / KEYS_IN_LANE;
      chain(laneOf(id));
    }
    @Nullable Object[] values = new Object[counts[id % KEYS_IN_LANE]];
    int row = lastRows[id % KEYS_IN_LANE];
    for (int i = values.length - 1; i >= 0; i--) {
      values[i] =
          takeValue(stretches.page((int) (places[row] >>> Integer.SIZE)), (int) places[row]);
      row = earlierRows[row];
    }
    return Group.of(values);
  }

  @Override
  public void writeTo(RecordFile run, int id, Long rank) {
    for (Object value : take(id)) {
      run.addPair(rank, value);
    }
  }

  private @Nullable Object takeValue(byte[] page, int entry) {
    int length = lengthFieldAt(page, entry);
    return length == AN_OBJECT
        ? objects.take(ByteBuffer.wrap(page).getInt(entry + HEADER))
        : EncodedText.decode(page, entry + HEADER, length);
  }

  private void chain(Lane lane) {
    if (places.length < lane.rows) {
      places = new long[lane.rows + lane.rows / 8];
      earlierRows = new int[places.length];
    }
    Arrays.fill(counts, 0);
    int row = 0;
    for (Stretch stretch = lane.first.next; stretch != null; stretch = stretch.next) {
      byte[] page = stretches.page(stretch.page);
      prefetch(page, stretch.start, stretch.end);
      for (int at = stretch.start; at < stretch.end; row++) {
        int key = page[at];
        int length = lengthFieldAt(page, at);
        counts[key]++;
        earlierRows[row] = lastRows[key];
        lastRows[key] = row;
        places[row] = (long) stretch.page << Integer.SIZE | at;
        at += HEADER + (length == AN_OBJECT ? Integer.BYTES : length);
      }
    }
  }

  private void prefetch(byte[] page, int from, int to) {
    long loaded = 0;
    for (int at = from; at < to; at += CACHE_LINE) {
      loaded += page[at];
    }
    prefetched = loaded;
  }

  private static int lengthFieldAt(byte[] page, int entry) {
    return (page[entry + 1] & 0xff) | (page[entry + 2] & 0xff) << 8;
  }

  @Override
  public GroupedTexts cleared() {
    for (Lane lane : lanes) {
      stretches.releaseAfter(lane.first);
    }
    return new GroupedTexts(spare);
  }
}
