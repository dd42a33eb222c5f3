package dev.firesteel.core.executor;

import dev.firesteel.core.data.storage.BlockServerId;
import dev.firesteel.core.env.SparkEnv;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.ref.SoftReference;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * An executor's one copy of each broadcast value, fetched from the driver on first use. A value
 * that no task is using gives way to the collector, and is fetched again.
 */
final class BroadcastCache {
  /** A value stays cached while somebody holds its box. */
  record Box(@Nullable Object value) {}

  private static final class Entry {
    SoftReference<Box> box = new SoftReference<>(null);
  }

  private final SparkEnv env;
  private final BlockServerId driver;
  private final Map<String, Entry> entries = new ConcurrentHashMap<>();

  BroadcastCache(SparkEnv env, BlockServerId driver) {
    this.env = env;
    this.driver = driver;
  }

  Box boxOf(String name, long id) {
    Entry entry = entries.computeIfAbsent(name, absent -> new Entry());
    synchronized (entry) {
      Box box = entry.box.get();
      if (box == null) {
        try (InputStream bytes = env.blockManager().openBlob(driver, name)) {
          box = new Box(env.serializer().deserialize(bytes));
        } catch (IOException e) {
          entries.remove(name);
          throw new UncheckedIOException(
              "Could not fetch Broadcast("
                  + id
                  + "). It may have been destroyed, or belong to another SparkContext.",
              e);
        }
        entry.box = new SoftReference<>(box);
      }
      return box;
    }
  }

  void remove(String name) {
    entries.remove(name);
  }
}
