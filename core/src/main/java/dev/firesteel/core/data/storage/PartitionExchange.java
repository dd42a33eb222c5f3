package dev.firesteel.core.data.storage;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.firesteel.core.data.compression.Payload;
import dev.firesteel.core.data.io.CheckedFile;
import dev.firesteel.core.data.memory.MemoryManager;
import dev.firesteel.core.data.memory.Reservation;
import dev.firesteel.core.data.memory.ScratchSpace;
import dev.firesteel.core.data.memory.SpillingOutput;
import dev.firesteel.core.data.storage.BlockService.Kind;
import dev.firesteel.core.data.storage.CachedPartition.AsBytes;
import dev.firesteel.core.data.storage.CachedPartition.AsObjects;
import dev.firesteel.core.data.task.TaskScope;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * Copies cached partitions between executors. The holder exports one as a blob, under a name that
 * the reader picks, and the reader copies it whole before it decodes a record: if the holder fails
 * half way, the task can still compute the partition from its start.
 */
final class PartitionExchange implements BlockService {
  private final CacheIndex index;
  private final PartitionCache cache;
  private final BlobStore blobs;
  private final BlockTransfer transfer;
  private final MemoryManager memory;
  private final ScratchSpace scratch;
  private final AtomicLong exports = new AtomicLong();

  PartitionExchange(
      CacheIndex index,
      PartitionCache cache,
      BlobStore blobs,
      BlockTransfer transfer,
      MemoryManager memory,
      ScratchSpace scratch) {
    this.index = index;
    this.cache = cache;
    this.blobs = blobs;
    this.transfer = transfer;
    this.memory = memory;
    this.scratch = scratch;
  }

  /** Exports whose readers died are removed with their RDD, by this prefix. */
  static String exportsOf(int rddId) {
    return "cached/" + rddId + "/";
  }

  /** A copy for a task to read. The caller releases it. */
  AsBytes copyFrom(BlockServerId holder, CachedBlockId id, Fingerprint expected, TaskScope task)
      throws IOException {
    return copy(holder, id, expected, memory.reserveForOutput(task), task::throwIfKilled);
  }

  /** A copy to keep, which moves to disk when memory is needed. */
  AsBytes replicaFrom(BlockServerId holder, CachedBlockId id, Fingerprint expected)
      throws IOException {
    return copy(holder, id, expected, memory.reserveForBlob(), () -> {});
  }

  /** Writes a partition to the fallback storage. */
  void save(CachedBlockId id, Fingerprint expected, CheckedFile file) throws IOException {
    CacheIndex.Entry entry = index.find(id);
    CachedPartition content = entry == null ? null : entry.content();
    if (entry == null || content == null || expected.surelyDiffersFrom(entry.fingerprint())) {
      throw new IOException("It no longer has " + id + ".");
    }
    file.write(sink -> cache.serialize(content, sink));
  }

  /** A saved partition, kept as a replica is. */
  AsBytes load(CheckedFile file, Fingerprint expected) throws IOException {
    try (SpillingOutput copy =
            new SpillingOutput(
                memory.reserveForBlob(), memory.largestInMemory(), scratch, Payload.CACHED);
        InputStream bytes = file.open()) {
      bytes.transferTo(copy);
      return new AsBytes(copy.finish(), expected.records());
    }
  }

  private AsBytes copy(
      BlockServerId holder,
      CachedBlockId id,
      Fingerprint expected,
      Reservation room,
      Runnable throwIfKilled)
      throws IOException {
    String name =
        exportsOf(id.rddId()) + transfer.id().executorId() + "/" + exports.incrementAndGet();
    byte[] text = name.getBytes(UTF_8);
    ByteBuffer request = ByteBuffer.allocate(3 * Integer.BYTES + text.length);
    request.putInt(id.rddId()).putInt(id.partition()).putInt(id.revision()).put(text).flip();
    try (SpillingOutput copy =
        new SpillingOutput(room, memory.largestInMemory(), scratch, Payload.CACHED)) {
      ByteBuffer reply =
          transfer.await(
              transfer.request(holder, Kind.EXPORT_PARTITION, request), holder, throwIfKilled);
      if (expected.surelyDiffersFrom(
          new Fingerprint(reply.getLong(), reply.getLong(), reply.getLong()))) {
        throw new IOException("Its copy has other records than the driver expects.");
      }
      InputStream bytes = new RemoteBlobStream(transfer, holder, name, throwIfKilled);
      bytes.transferTo(copy);
      return new AsBytes(copy.finish(), expected.records());
    } finally {
      var unused = transfer.request(holder, Kind.END_EXPORT, ByteBuffer.wrap(text));
    }
  }

  @Override
  public @Nullable ByteBuffer answer(ByteBuffer request, boolean mayBlock) throws IOException {
    if (!mayBlock) {
      return null;
    }
    CachedBlockId id = new CachedBlockId(request.getInt(), request.getInt(), request.getInt());
    String name = UTF_8.decode(request).toString();
    CacheIndex.Entry entry = index.find(id);
    CachedPartition content = entry == null ? null : entry.content();
    if (content instanceof AsObjects objects) {
      export(objects, name);
    } else if (content instanceof AsBytes serialized && serialized.bytes().retain()) {
      blobs.put(name, new Blob.Stored(serialized.bytes()));
    } else {
      throw new IOException("It no longer has " + id + ".");
    }
    Fingerprint fingerprint = Objects.requireNonNull(entry).fingerprint();
    return ByteBuffer.allocate(3 * Long.BYTES)
        .putLong(fingerprint.records())
        .putLong(fingerprint.data())
        .putLong(fingerprint.rest())
        .flip();
  }

  private void export(AsObjects content, String name) throws IOException {
    try (OutputStream blob = blobs.create(name, Payload.CACHED)) {
      cache.serialize(content, blob);
    } catch (IOException | RuntimeException e) {
      blobs.remove(name);
      throw e;
    }
  }

  /** Answers {@link Kind#END_EXPORT}, which may delete a file. */
  BlockService endOfExport() {
    return new BlockService() {
      @Override
      public @Nullable ByteBuffer answer(ByteBuffer request, boolean mayBlock) {
        if (!mayBlock) {
          return null;
        }
        blobs.remove(UTF_8.decode(request).toString());
        return ByteBuffer.allocate(0);
      }
    };
  }
}
