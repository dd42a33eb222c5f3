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
 * as bytes, which take less room than strings and give the collector nothing to copy. Every 64 keys
 * share a lane, which is read in one sweep and sorted by key within the processor's cache.
 *
 * <p>An entry has its key's place in the lane, its length in two bytes, and the characters. Any
 * value that does not come as encoded text stays an object, and its entry has no characters.
 */
final class GroupedTexts implements GroupedValues {

  private static final int KEYS_IN_LANE = 64;
  private static final int HEADER = 3;
  private static final int AN_OBJECT = 0xffff;
  private static final int SMALLEST_STRETCH = 256;
  private static final int LARGEST_STRETCH = 8 << 10;
  private static final int CACHE_LINE = 64;

  private static final int LANE_BYTES = 640;
  private static final int STRETCH_BYTES = 40;

  /** A string's headers, and its place in the group and in the sorted lane. */
  private static final int STRING_BYTES = 56;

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

  // The lane that is being read: for each row, in order of keys, its entry's page and offset, or
  // the complement of its object's index.
  private int sortedLane = -1;
  private final int[] starts = new int[KEYS_IN_LANE + 1];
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
    lane.rows++;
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
    return heldBytes + largestGroupBytes;
  }

  @Override
  public void arrange(int keyCount) {}

  @Override
  public Group take(int id) {
    Lane lane = sort(id);
    int from = starts[id % KEYS_IN_LANE];
    @Nullable Object[] values = new Object[starts[id % KEYS_IN_LANE + 1] - from];
    for (int i = 0; i < values.length; i++) {
      values[i] = takeValue(lane, places[from + i]);
    }
    return Group.of(values);
  }

  @Override
  public void writeTo(RecordFile run, int id, Long rank) {
    Lane lane = sort(id);
    for (int row = starts[id % KEYS_IN_LANE]; row < starts[id % KEYS_IN_LANE + 1]; row++) {
      run.addPair(rank, takeValue(lane, places[row]));
    }
  }

  private @Nullable Object takeValue(Lane lane, long place) {
    if (place < 0) {
      return Objects.requireNonNull(lane.objects).take((int) ~place);
    }
    byte[] page = pages[(int) (place >>> Integer.SIZE)];
    return EncodedText.decode(page, (int) place + HEADER, lengthFieldAt(page, (int) place));
  }

  /** Makes {@link #starts} and {@link #places} those of the key's lane. */
  private Lane sort(int id) {
    Lane lane = laneOf(id);
    if (sortedLane != id / KEYS_IN_LANE) {
      sortedLane = id / KEYS_IN_LANE;
      count(lane);
      place(lane);
    }
    return lane;
  }

  private void count(Lane lane) {
    Arrays.fill(starts, 0);
    for (Stretch stretch = lane.first.next; stretch != null; stretch = stretch.next) {
      byte[] page = pages[stretch.page];
      prefetch(page, stretch.start, stretch.end);
      for (int at = stretch.start; at < stretch.end; at = entryAfter(page, at)) {
        starts[page[at] + 1]++;
      }
    }
    for (int key = 0; key < KEYS_IN_LANE; key++) {
      starts[key + 1] += starts[key];
    }
  }

  private void prefetch(byte[] page, int from, int to) {
    long loaded = 0;
    for (int at = from; at < to; at += CACHE_LINE) {
      loaded += page[at];
    }
    prefetched = loaded;
  }

  private void place(Lane lane) {
    if (places.length < lane.rows) {
      places = new long[lane.rows];
    }
    int[] next = starts.clone();
    int objects = 0;
    for (Stretch stretch = lane.first.next; stretch != null; stretch = stretch.next) {
      byte[] page = pages[stretch.page];
      for (int at = stretch.start; at < stretch.end; at = entryAfter(page, at)) {
        places[next[page[at]]++] =
            lengthFieldAt(page, at) == AN_OBJECT
                ? ~objects++
                : (long) stretch.page << Integer.SIZE | at;
      }
    }
  }

  private static int lengthFieldAt(byte[] page, int entry) {
    return page[entry + 1] & 0xff | (page[entry + 2] & 0xff) << 8;
  }

  private static int entryAfter(byte[] page, int entry) {
    int length = lengthFieldAt(page, entry);
    return entry + HEADER + (length == AN_OBJECT ? 0 : length);
  }

  @Override
  public GroupedTexts cleared() {
    spare.giveBack(pages);
    pages = new byte[0][];
    return new GroupedTexts(spare);
  }
}
