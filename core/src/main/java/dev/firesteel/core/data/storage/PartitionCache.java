package dev.firesteel.core.data.storage;

import dev.firesteel.core.data.compression.Payload;
import dev.firesteel.core.data.memory.Holding;
import dev.firesteel.core.data.memory.MemoryManager;
import dev.firesteel.core.data.memory.RecordSizer;
import dev.firesteel.core.data.memory.Reservation;
import dev.firesteel.core.data.memory.ScratchSpace;
import dev.firesteel.core.data.memory.SpillingOutput;
import dev.firesteel.core.data.memory.StoredBytes;
import dev.firesteel.core.data.serializer.RecordSerializer;
import dev.firesteel.core.data.serializer.RecordUse;
import dev.firesteel.core.data.serializer.RecordWriter;
import dev.firesteel.core.data.storage.CacheIndex.Entry;
import dev.firesteel.core.data.storage.CachedPartition.AsBytes;
import dev.firesteel.core.data.storage.CachedPartition.AsObjects;
import dev.firesteel.core.data.tables.KeyedRecords;
import dev.firesteel.core.data.task.TaskScope;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Collections;
import java.util.Iterator;
import org.apache.spark.storage.StorageLevel;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * Puts partitions into this process's cache, in the form that their level asks for, and reads them
 * back.
 */
final class PartitionCache {
  private static final long LARGEST_STEP = 1 << 20;

  private final CacheIndex index;
  private final RecordSerializer serializer;
  private final KeyedRecords keyed;
  private final MemoryManager memory;
  private final ScratchSpace scratch;

  PartitionCache(
      CacheIndex index, RecordSerializer serializer, MemoryManager memory, ScratchSpace scratch) {
    this.index = index;
    this.serializer = serializer;
    this.keyed = new KeyedRecords(serializer, memory, scratch);
    this.memory = memory;
    this.scratch = scratch;
  }

  /** Returns null if the content has been removed meanwhile. */
  @Nullable Iterator<@Nullable Object> tryRead(Entry entry, CachedPartition content, TaskScope task)
      throws IOException {
    if (!(content instanceof AsBytes serialized)) {
      return read((AsObjects) content, task);
    }
    if (!serialized.bytes().retain()) {
      return null;
    }
    try {
      return read(entry, serialized, task);
    } finally {
      serialized.release();
    }
  }

  private static Iterator<@Nullable Object> read(AsObjects content, TaskScope task) {
    Lease lease = new Lease(content.holding(), null, task);
    task.closeOnCompletion(lease);
    return content.objects().iterator(lease);
  }

  /** A partition that proves unreadable is dropped, so that the task's next attempt computes it. */
  Iterator<@Nullable Object> read(Entry entry, AsBytes content, TaskScope task) throws IOException {
    InputStream stream = content.bytes().open();
    Lease lease = new Lease(content.holding(), stream, task);
    task.closeOnCompletion(lease);
    return new DecodedRecords(
        keyed.newReader(stream, task), content.records(), lease, failure -> index.drop(entry));
  }

  /**
   * Fills the entry if there is room. Either way, it returns all the records, each computed once.
   */
  Iterator<@Nullable Object> store(
      Entry entry, StorageLevel level, Iterator<?> records, TaskScope task) throws IOException {
    if (!level.useMemory() || !level.deserialized() || level.useOffHeap()) {
      return storeBytes(entry, level, records, task);
    }
    Reservation room = memory.reserveForCache(task, entry.id.rddId());
    RecordArrays objects = new RecordArrays();
    boolean fits = collect(records, objects, room, task);
    if (fits) {
      AsObjects content = new AsObjects(objects, room.size(), room.handOver(() -> evict(entry)));
      return publish(entry, content, read(content, task));
    }
    if (level.useDisk()) {
      return storeBytes(
          entry,
          StorageLevel.DISK_ONLY(),
          new Concatenation(objects.drain(room::close), records),
          task);
    }

    return new Concatenation(objects.drain(room::close), records);
  }

  /** Takes records until they end, and then returns true, or until the budget refuses. */
  private static boolean collect(
      Iterator<?> records, RecordArrays objects, Reservation room, TaskScope task) {
    RecordSizer sizer = new RecordSizer();
    long size = 0;
    long granted = 0;
    while (size <= granted && records.hasNext()) {
      task.throwIfKilled();
      Object record = records.next();
      objects.add(record);
      size = sizer.add(record);
      if (size > granted
          && (room.tryGrowTo(size + Math.min(size, LARGEST_STEP)) || room.tryGrowTo(size))) {
        granted = room.size();
      }
    }
    // The program may have caught what stopped its input, and ended the partition early.
    task.throwIfKilled();
    objects.seal();
    room.shrinkTo(size);
    return size <= granted;
  }

  private Iterator<@Nullable Object> storeBytes(
      Entry entry, StorageLevel level, Iterator<?> records, TaskScope task) throws IOException {
    Reservation room = memory.reserveForCache(task, entry.id.rddId());
    try (SpillingOutput output =
        new SpillingOutput(
            room, level.useMemory() ? Long.MAX_VALUE : -1, scratch, Payload.CACHED)) {
      RecordWriter writer = serializer.newWriter(output, RecordUse.STORAGE);
      long count = 0;
      while (records.hasNext()) {
        task.throwIfKilled();
        Object record = records.next();

        writer.write(record);

        if (output.isOnDisk() && !level.useDisk()) {
          writer.finish();
          Iterator<?> rest = new Concatenation(Collections.singleton(record).iterator(), records);
          return new Concatenation(readOnce(entry, output.finish(), count, task), rest);
        }
        count++;
      }
      task.throwIfKilled();
      writer.finish();
      if (output.isOnDisk() && !level.useDisk()) {
        return readOnce(entry, output.finish(), count, task);
      }
      AsBytes content =
          new AsBytes(output.finish(level.useDisk() ? null : () -> evict(entry)), count);
      return publish(entry, content, read(entry, content, task));
    }
  }

  /** Fills the entry with bytes that came from elsewhere, and reads them. */
  Iterator<@Nullable Object> adopt(Entry entry, AsBytes content, TaskScope task)
      throws IOException {
    Iterator<@Nullable Object> reading = read(entry, content, task);
    index.fill(entry, content);
    return reading;
  }

  /** Reads bytes that are no part of the cache, and then releases them. */
  Iterator<@Nullable Object> readOnce(Entry entry, StoredBytes bytes, long count, TaskScope task)
      throws IOException {
    try {
      return read(entry, new AsBytes(bytes, count), task);
    } finally {
      bytes.release();
    }
  }

  private Iterator<@Nullable Object> publish(
      Entry entry, CachedPartition content, Iterator<@Nullable Object> reading) {
    index.fill(entry, content);
    Holding holding = content.holding();
    if (holding != null) {
      holding.unpin();
    }
    return reading;
  }

  private void evict(Entry entry) {
    CachedPartition content = entry.content();
    if (content == null || !entry.needsDisk()) {
      index.drop(entry);
      return;
    }
    try (SpillingOutput output =
        new SpillingOutput(memory.reserveForBlob(), -1, scratch, Payload.CACHED)) {
      serialize(content, output);
      index.fill(entry, new AsBytes(output.finish(), content.records()));
    } catch (IOException | RuntimeException e) {
      // The task that needs the room is not to blame, and the partition can be computed again.
      LoggerFactory.getLogger(PartitionCache.class)
          .warn("Dropped {}, which could not be moved to disk: {}", entry.id, e.toString());
      index.drop(entry);
    }
  }

  void serialize(CachedPartition content, OutputStream output) throws IOException {
    if (content instanceof AsBytes serialized) {
      try (InputStream bytes = serialized.bytes().open()) {
        bytes.transferTo(output);
      }
      return;
    }
    RecordWriter writer = serializer.newWriter(output);
    for (Iterator<?> records = ((AsObjects) content).objects().iterator(() -> {});
        records.hasNext(); ) {
      writer.write(records.next());
    }
    writer.finish();
  }
}
