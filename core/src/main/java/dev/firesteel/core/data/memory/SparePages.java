package dev.firesteel.core.data.memory;

import java.lang.ref.WeakReference;
import java.util.ArrayDeque;
import java.util.Deque;

/**
 * Heap pages that nobody reads any more. One that is used again is not cleared, not copied by the
 * collector as it ages, and not fetched from the operating system. They are held weakly, so they
 * take no room that they would not take as garbage. Thread-safe.
 */
public final class SparePages {
  /** The size of a heap page: small enough to fill a collector's regions with little waste. */
  public static final int BYTES = 32 << 10;

  private final Deque<WeakReference<byte[]>> pages = new ArrayDeque<>();

  SparePages() {}

  /** A whole page, with any content. */
  public byte[] take() {
    synchronized (this) {
      while (!pages.isEmpty()) {
        byte[] page = pages.removeLast().get();
        if (page != null) {
          return page;
        }
      }
    }
    return new byte[BYTES];
  }

  /** The caller must have the only reference to each. */
  public synchronized void giveBack(byte[]... unused) {
    for (byte[] page : unused) {
      if (page != null && page.length == BYTES) {
        pages.addLast(new WeakReference<>(page));
      }
    }
  }
}
