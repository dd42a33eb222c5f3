package dev.firesteel.core.data.memory;

import com.sun.management.OperatingSystemMXBean;
import dev.firesteel.core.data.compression.ByteCodec;
import dev.firesteel.core.data.compression.Compressor;
import dev.firesteel.core.data.compression.Pace;
import dev.firesteel.core.data.compression.Payload;
import java.lang.management.ManagementFactory;

/**
 * Decides what is compressed on its way to a scratch file. A file that is soon deleted may never
 * leave the operating system's cache, which is three times as fast as the codec. So such files stay
 * plain while they are few and quick to write and read. Thread-safe.
 */
final class ScratchDisk {
  /** A system that holds writers back does it in bursts, so a sample spans many writes. */
  static final int SAMPLE_BYTES = 16 << 20;

  /** Any machine caches this much, and asking for its size loads many classes. */
  private static final long SURELY_CACHED = 64 << 20;

  final Compressor compressor;
  private final Pace pace = Pace.ofDisk();
  private long cachedAtMost;
  private long stored;
  private long sampleBytes;
  private long sampleNanos;

  ScratchDisk(Compressor compressor) {
    this.compressor = compressor;
  }

  synchronized ByteCodec codecFor(Payload payload) {
    boolean pays = payload.isLasting() || pace.isSlow() || outgrowsCache();
    return compressor.choose(payload, pays ? ByteCodec.LZ4 : ByteCodec.NONE);
  }

  // Linux starts to write once a tenth or so of its memory waits. In a container, this is its
  // limit.
  private boolean outgrowsCache() {
    if (stored <= SURELY_CACHED) {
      return false;
    }
    if (cachedAtMost == 0) {
      cachedAtMost =
          ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class).getTotalMemorySize() / 8;
    }
    return stored > cachedAtMost;
  }

  /** Files have grown by so many bytes, or shrunk. */
  synchronized void resized(long change) {
    stored += change;
  }

  /** One read or write has moved {@code storedBytes}, which stand for {@code plainBytes}. */
  synchronized void moved(int plainBytes, int storedBytes, long nanos) {
    if (storedBytes < plainBytes) {
      pace.passed(plainBytes);
      return;
    }
    sampleBytes += plainBytes;
    sampleNanos += nanos;
    if (sampleBytes >= SAMPLE_BYTES) {
      pace.timed(sampleBytes, sampleNanos);
      sampleBytes = 0;
      sampleNanos = 0;
    }
  }
}
