package dev.firesteel.core.data.tables;

import dev.firesteel.core.data.memory.SparePages;
import dev.firesteel.core.data.serializer.EncodedText;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Values that are mostly lines of text, and that the program has not seen. They lie in heap pages
 * as bytes, which take less room than strings and give the collector nothing to copy. Every 128
 * keys share a lane, which is read in one sweep and taken apart within the processor's cache.
 *
 * <p>An entry has its key's place in the lane, its length in two bytes, and the characters. Any
 * value that does not come as encoded text stays an object, and its entry has no characters.
 */
final class GroupedTexts implements GroupedValues {

  private static final int KEYS_IN_LANE = 128;
  private static final int HEADER = 3;
  private static final int AN_OBJECT = 0xffff;
  private static final int SMALLEST_STRETCH = 256;
  private static final int LARGEST_STRETCH = 8 << 10;
  private static final int CACHE_LINE = 64;

  private static final int LANE_BYTES = 1152;
  private static final int STRETCH_BYTES = 40;

  /** A string's headers, and its place in the group. */
  private static final int STRING_BYTES = 48;

  private static final int CHAINED_ROW_BYTES = 14;

  /** A part of a page that one lane fills. */
  private static final class Stretch {
    final int page;
    final int start;
    final int limit;
    int end;
    @Nullable Stretch next;

    Stretch(int page, int start, int length) {
      this.page = page;
      this.start = start;
      this.end = start;
      this.limit = start + length;
    }
  }

  private static final class Lane {
    final Stretch first = new Stretch(0, 0, 0);
    final long[] bytesAsGroup = new long[KEYS_IN_LANE];
    Stretch last = first;
    int rows;
    @Nullable Column objects;
  }

  private final SparePages spare;
  private final List<Lane> lanes = new ArrayList<>();
  private byte[][] pages = {};
  private int pageCount;
  private int usedInPage = SparePages.BYTES;
  private long heldBytes;
  private long largestGroupBytes;
  private int mostRowsInLane;

  // The lane that is being read. Its rows are chained by key, each to the one before it. A place is
  // an entry's page and offset, or the complement of an object's index.
  private int chainedLane = -1;
  private final int[] counts = new int[KEYS_IN_LANE];
  private final int[] lastRows = new int[KEYS_IN_LANE];
  private int[] earlierRows = {};
  private long[] places = {};

  @SuppressWarnings("unused") // Keeps the compiler from dropping the loads of prefetch.
  private long prefetched;

  GroupedTexts(SparePages spare) {
    this.spare = spare;
  }

  void addText(int id, EncodedText text) {
    Lane lane = laneOf(id);
    int at = append(lane, id % KEYS_IN_LANE, text.length(), text.length());
    text.copyTo(pages[lane.last.page], at);
  }

  @Override
  public void add(int id, @Nullable Object value) {
    Lane lane = laneOf(id);
    append(lane, id % KEYS_IN_LANE, AN_OBJECT, 0);
    if (lane.objects == null) {
      lane.objects = new Column(false);
    }
    heldBytes -= lane.objects.bytes();
    lane.objects.add(value);
    heldBytes += lane.objects.bytes();
  }

  private Lane laneOf(int id) {
    while (lanes.size() <= id / KEYS_IN_LANE) {
      lanes.add(new Lane());
      heldBytes += LANE_BYTES;
    }
    return lanes.get(id / KEYS_IN_LANE);
  }

  /** Begins an entry, and returns where its characters go. */
  private int append(Lane lane, int key, int lengthField, int length) {
    if (lane.last.limit - lane.last.end < HEADER + length) {
      extend(lane, HEADER + length);
    }
    Stretch stretch = lane.last;
    byte[] page = pages[stretch.page];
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

  private void extend(Lane lane, int needed) {
    if (SparePages.BYTES - usedInPage < needed) {
      if (pageCount == pages.length) {
        pages = Arrays.copyOf(pages, 2 * pageCount + 1);
      }
      pages[pageCount++] = spare.take();
      heldBytes += SparePages.BYTES - usedInPage;
      usedInPage = 0;
    }
    int wanted =
        Math.max(Math.max(SMALLEST_STRETCH, needed), 2 * (lane.last.limit - lane.last.start));
    int length = Math.min(Math.min(wanted, LARGEST_STRETCH), SparePages.BYTES - usedInPage);
    Stretch stretch = new Stretch(pageCount - 1, usedInPage, length);
    lane.last.next = stretch;
    lane.last = stretch;
    usedInPage += length;
    heldBytes += STRETCH_BYTES + length;
  }

  @Override
  public long bytes() {
    return heldBytes + largestGroupBytes + (long) CHAINED_ROW_BYTES * mostRowsInLane;
  }

  @Override
  public void arrange(int keyCount) {}

  @Override
  public Group take(int id) {
    Lane lane = chain(id);
    @Nullable Object[] values = new Object[counts[id % KEYS_IN_LANE]];
    int row = lastRows[id % KEYS_IN_LANE];
    for (int i = values.length - 1; i >= 0; i--) {
      values[i] = takeValue(lane, places[row]);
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

  private @Nullable Object takeValue(Lane lane, long place) {
    if (place < 0) {
      return Objects.requireNonNull(lane.objects).take((int) ~place);
    }
    byte[] page = pages[(int) (place >>> Integer.SIZE)];
    return EncodedText.decode(page, (int) place + HEADER, lengthFieldAt(page, (int) place));
  }

  /** Makes the key's lane the one that is being read. */
  private Lane chain(int id) {
    Lane lane = laneOf(id);
    if (chainedLane != id / KEYS_IN_LANE) {
      chainedLane = id / KEYS_IN_LANE;
      if (places.length < lane.rows) {
        places = new long[lane.rows + lane.rows / 8];
        earlierRows = new int[places.length];
      }
      Arrays.fill(counts, 0);
      chainRows(lane);
    }
    return lane;
  }

  private void chainRows(Lane lane) {
    int row = 0;
    int objects = 0;
    for (Stretch stretch = lane.first.next; stretch != null; stretch = stretch.next) {
      byte[] page = pages[stretch.page];
      prefetch(page, stretch.start, stretch.end);
      for (int at = stretch.start; at < stretch.end; row++) {
        int key = page[at];
        int length = lengthFieldAt(page, at);
        counts[key]++;
        earlierRows[row] = lastRows[key];
        lastRows[key] = row;
        places[row] = length == AN_OBJECT ? ~objects++ : (long) stretch.page << Integer.SIZE | at;
        at += HEADER + (length == AN_OBJECT ? 0 : length);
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
    return page[entry + 1] & 0xff | (page[entry + 2] & 0xff) << 8;
  }

  @Override
  public GroupedTexts cleared() {
    spare.giveBack(pages);
    pages = new byte[0][];
    return new GroupedTexts(spare);
  }
}
