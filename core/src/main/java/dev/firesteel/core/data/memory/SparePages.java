package dev.firesteel.core.data.memory;

import java.lang.ref.WeakReference;
import java.util.ArrayDeque;
import java.util.Deque;

/**
 * Heap pages that nobody reads any more. One that is used again is not cleared, not copied by the
 * collector as it ages, and not fetched from the operating system. They are held weakly, so they
 * take no room that they would not take as garbage. Thread-safe.
 */
final class SparePages {
  private final Deque<WeakReference<byte[]>> pages = new ArrayDeque<>();

  /** A whole page, with any content. */
  byte[] take() {
    synchronized (this) {
      while (!pages.isEmpty()) {
        byte[] page = pages.removeLast().get();
        if (page != null) {
          return page;
        }
      }
    }
    return new byte[StoredBytes.PAGE];
  }

  /** The caller must have the only reference to each. */
  synchronized void giveBack(byte[][] unused) {
    for (byte[] page : unused) {
      if (page != null && page.length == StoredBytes.PAGE) {
        pages.addLast(new WeakReference<>(page));
      }
    }
  }
}
