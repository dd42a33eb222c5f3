package dev.firesteel.core.data.tables;

import dev.firesteel.core.data.memory.SparePages;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Room for many runs of bytes that grow side by side. A run is a chain of stretches, each twice as
 * long as the one before. Short ones share a heap page, which goes back with the last of them.
 */
final class Stretches {
  private static final int SHORTEST = 256;
  private static final int OVERHEAD_BYTES = 40;
  private static final byte[] RELEASED = {};

  /** A part of a page, filled from its start to its end. A new one is the empty head of a run. */
  static final class Stretch {
    int page;
    int start;
    int end;
    int limit;
    @Nullable Stretch next;
  }

  private final SparePages spare;
  private byte[][] pages = {};
  private int[] stretchesInPage = {};
  private int pageCount;
  private int sharedPage;
  private int freeInSharedPage;
  private long bytes;

  Stretches(SparePages spare) {
    this.spare = spare;
  }

  byte[] page(int number) {
    return pages[number];
  }

  /** Leaves out the room in the shared page, so that a few bytes count as few. */
  long bytes() {
    return Math.max(0, bytes - freeInSharedPage);
  }

  /** Adds one to the end of a run. None can be added once a run has been released. */
  Stretch addAfter(Stretch last, int leastBytes) {
    int wanted = Math.max(Math.max(SHORTEST, leastBytes), 2 * (last.limit - last.start));
    Stretch added = new Stretch();
    if (wanted >= SparePages.BYTES) {
      added.page = newPage();
      added.limit = SparePages.BYTES;
    } else {
      if (freeInSharedPage < leastBytes) {
        sharedPage = newPage();
        freeInSharedPage = SparePages.BYTES;
      }
      added.page = sharedPage;
      added.start = SparePages.BYTES - freeInSharedPage;
      added.limit = added.start + Math.min(wanted, freeInSharedPage);
      freeInSharedPage = SparePages.BYTES - added.limit;
    }
    added.end = added.start;
    stretchesInPage[added.page]++;
    bytes += OVERHEAD_BYTES;
    last.next = added;
    return added;
  }

  private int newPage() {
    if (pageCount == pages.length) {
      pages = Arrays.copyOf(pages, 2 * pageCount + 1);
      stretchesInPage = Arrays.copyOf(stretchesInPage, pages.length);
    }
    pages[pageCount] = spare.take();
    bytes += SparePages.BYTES;
    return pageCount++;
  }

  /** Lets go of the run with this head, unless that has happened. */
  void releaseAfter(Stretch head) {
    for (Stretch stretch = head.next; stretch != null; stretch = stretch.next) {
      bytes -= OVERHEAD_BYTES;
      if (--stretchesInPage[stretch.page] == 0) {
        spare.giveBack(pages[stretch.page]);
        pages[stretch.page] = RELEASED;
        bytes -= SparePages.BYTES;
      }
    }
    head.next = null;
  }
}
