package dev.firesteel.core.storage;

import dev.firesteel.core.memory.MemoryManager;
import dev.firesteel.core.memory.ScratchSpace;
import dev.firesteel.core.serializer.RecordSerializer;
import dev.firesteel.core.storage.CacheIndex.Claim;
import dev.firesteel.core.storage.CacheIndex.Entry;
import dev.firesteel.core.storage.CachedPartition.AsBytes;
import dev.firesteel.core.task.TaskScope;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.List;
import java.util.function.Supplier;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.spark.storage.StorageLevel;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/**
 * One process's cached partitions and blobs, and its way to those of others. Blobs are broadcasts,
 * stage code, files, and whatever else is too large for a control message.
 */
public final class BlockManager implements AutoCloseable {
  private final BlockTransfer transfer;
  private final CacheIndex index = new CacheIndex();
  private final PartitionCache cache;
  private final BlobStore blobs;
  private final PartitionExchange exchange;

  public BlockManager(
      RecordSerializer serializer,
      MemoryManager memory,
      ScratchSpace scratch,
      BlockTransfer transfer) {
    this.transfer = transfer;
    cache = new PartitionCache(index, serializer, memory, scratch);
    blobs = new BlobStore(memory, scratch);
    exchange = new PartitionExchange(index, cache, blobs, transfer, memory, scratch);
    transfer.serve(BlockService.Kind.READ_BLOB, blobs);
    transfer.serve(BlockService.Kind.EXPORT_PARTITION, exchange);
    transfer.serve(BlockService.Kind.END_EXPORT, exchange.endOfExport());
  }

  /**
   * A partition's records: from this cache, or else a holder's, or else computed, and cached if
   * they fit.
   */
  @SuppressWarnings("unchecked") // An id is only ever used for one dataset's records.
  public <T extends @Nullable Object> Iterator<T> getOrCompute(
      CachedBlockId id,
      StorageLevel level,
      Holders holders,
      TaskScope task,
      Supplier<Iterator<T>> compute) {
    if (!level.isValid()) {
      return compute.get();
    }
    try {
      while (true) {
        Claim claim = index.claim(id, task);
        CachedPartition content = claim.content();
        if (content == null) {
          return (Iterator<T>) fetchOrCompute(claim.entry(), level, holders, task, compute);
        }
        Iterator<?> cached = cache.tryRead(claim.entry(), content, task);
        if (cached != null) {
          countInput(content, task);
          return (Iterator<T>) cached;
        }
      }
    } catch (IOException e) {
      throw ExceptionUtils.asRuntimeException(e);
    }
  }

  private Iterator<?> fetchOrCompute(
      Entry entry,
      StorageLevel level,
      Holders holders,
      TaskScope task,
      Supplier<? extends Iterator<?>> compute)
      throws IOException {
    try {
      for (BlockServerId holder : holders.servers()) {
        AsBytes copy =
            transfer.isLocal(holder) ? null : tryCopy(holder, entry.id, holders.records(), task);
        if (copy != null) {
          countInput(copy, task);
          return cache.readOnce(entry, copy.bytes(), copy.records(), task);
        }
      }
      return cache.store(entry, level, compute.get(), task);
    } finally {
      index.removeIfEmpty(entry);
    }
  }

  private @Nullable AsBytes tryCopy(
      BlockServerId holder, CachedBlockId id, long records, TaskScope task)
      throws InterruptedIOException {
    try {
      return exchange.copyFrom(holder, id, records, task);
    } catch (InterruptedIOException e) {
      throw e;
    } catch (IOException e) {
      LoggerFactory.getLogger(BlockManager.class)
          .info("Could not fetch {} from {}: {}", id, holder, e.getMessage());
      return null;
    }
  }

  private static void countInput(CachedPartition content, TaskScope task) {
    task.counters().inputBytes += content.size();
    task.counters().inputRecords += content.records();
  }

  /** What has been cached or evicted for good since the last call, in order. */
  public List<CacheUpdate> drainUpdates() {
    return index.drainUpdates();
  }

  /**
   * Tasks that are reading or computing the partitions finish undisturbed. No update is reported.
   */
  public void removeRdd(int rddId) {
    index.removeIf(id -> id.rddId() == rddId);
    blobs.removeStartingWith(PartitionExchange.exportsOf(rddId));
  }

  /** As {@link #removeRdd}, for one partition. */
  public void removeBlock(CachedBlockId block) {
    index.removeIf(block::equals);
  }

  /** Serves a file where it is. The caller keeps it unchanged, and removing the blob leaves it. */
  public void putBlob(String name, Path file) {
    blobs.put(name, new Blob.InFile(file));
  }

  /** The blob appears when the stream is closed. {@link #removeBlob} abandons it before that. */
  public OutputStream createBlob(String name) {
    return blobs.create(name);
  }

  /**
   * @throws IOException naming the blob, if it is missing or its holder cannot be reached
   */
  public InputStream openBlob(BlockServerId holder, String name) throws IOException {
    return transfer.isLocal(holder)
        ? blobs.open(name)
        : new RemoteBlobStream(transfer, holder, name, () -> {});
  }

  public void removeBlob(String name) {
    blobs.remove(name);
  }

  @Override
  public void close() {
    index.removeIf(id -> true);
    blobs.removeStartingWith("");
  }
}
