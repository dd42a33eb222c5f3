package dev.firesteel.core.executor;

import dev.firesteel.common.Threads;
import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** The time that the JVM has spent collecting garbage. */
final class GcClock implements AutoCloseable {
  private final CompletableFuture<List<GarbageCollectorMXBean>> collectors =
      new CompletableFuture<>();
  private final Thread finder = Threads.daemon("firesteel-gc-clock", this::findCollectors);

  /** Finding the collectors takes a tenth of a short program's life, so it happens on the side. */
  GcClock() {
    finder.start();
  }

  private void findCollectors() {
    try {
      collectors.complete(ManagementFactory.getGarbageCollectorMXBeans());
    } catch (Throwable failure) {
      collectors.completeExceptionally(failure);
    }
  }

  long millis() {
    long total = 0;
    for (GarbageCollectorMXBean collector : collectors.join()) {
      total += collector.getCollectionTime();
    }
    return total;
  }

  @Override
  public void close() {
    Threads.join(finder);
  }
}
