package dev.firesteel.core.data.storage;

import dev.firesteel.core.data.compression.Payload;
import dev.firesteel.core.data.io.CheckedFile;
import dev.firesteel.core.data.memory.MemoryManager;
import dev.firesteel.core.data.memory.ScratchSpace;
import dev.firesteel.core.data.serializer.RecordSerializer;
import dev.firesteel.core.data.storage.CacheIndex.Claim;
import dev.firesteel.core.data.storage.CacheIndex.Entry;
import dev.firesteel.core.data.storage.CachedPartition.AsBytes;
import dev.firesteel.core.data.task.TaskScope;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.List;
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
   * A partition's records: from this cache, or else a holder's or the fallback storage's, or else
   * computed, and cached if they fit.
   */
  @SuppressWarnings("unchecked") // An id is only ever used for one dataset's records.
  public <T extends @Nullable Object> Iterator<T> getOrCompute(
      CachedBlockId id,
      StorageLevel level,
      Holders holders,
      TaskScope task,
      CacheReader<T> reader) {
    if (!level.isValid()) {
      return reader.compute();
    }
    try {
      while (true) {
        Claim claim = index.claim(id, level, task);
        CachedPartition content = claim.content();
        if (content == null) {
          return (Iterator<T>) fetchOrCompute(claim.entry(), level, holders, task, reader);
        }
        Iterator<?> cached = cache.tryRead(claim.entry(), content, task);
        if (cached != null) {
          countInput(content, task);
          reader.found(claim.entry().fingerprint());
          return (Iterator<T>) cached;
        }
      }
    } catch (IOException e) {
      throw ExceptionUtils.asRuntimeException(e);
    }
  }

  private Iterator<?> fetchOrCompute(
      Entry entry, StorageLevel level, Holders holders, TaskScope task, CacheReader<?> reader)
      throws IOException {
    try {
      for (BlockServerId holder : holders.servers()) {
        AsBytes copy =
            transfer.isLocal(holder)
                ? null
                : tryCopy(holder, entry.id, holders.fingerprint(), task);
        if (copy != null) {
          countInput(copy, task);
          reader.found(holders.fingerprint());
          return cache.readOnce(entry, copy.bytes(), copy.records(), task);
        }
      }
      AsBytes saved = tryLoad(entry.id, holders, task);
      if (saved != null) {
        countInput(saved, task);
        reader.found(holders.fingerprint());
        entry.identify(holders.fingerprint());
        return cache.adopt(entry, saved, task);
      }
      Iterator<?> records =
          new FingerprintedRecords(
              reader.compute(), fingerprint -> computed(entry, fingerprint, reader, task));
      return cache.store(entry, level, records, task);
    } finally {
      index.removeIfEmpty(entry);
    }
  }

  private void computed(
      Entry entry, Fingerprint fingerprint, CacheReader<?> reader, TaskScope task) {
    // The program may have caught what stopped its input, and ended the partition early.
    task.throwIfKilled();
    entry.identify(fingerprint);
    CacheUpdate.Computed news = reader.computed(fingerprint);
    if (news != null) {
      index.report(news);
    }
  }

  /** Keeps a copy of another executor's partition, unless it is here already. */
  public void replicate(CachedBlockId id, BlockServerId holder, Fingerprint fingerprint)
      throws IOException {
    Entry entry = index.claimIfAbsent(id);
    if (entry != null) {
      try {
        entry.identify(fingerprint);
        index.fill(entry, exchange.replicaFrom(holder, id, fingerprint));
      } finally {
        index.removeIfEmpty(entry);
      }
    }
  }

  /** Writes a partition to the fallback storage, for {@link Holders#saved}. */
  public void save(CachedBlockId id, Fingerprint fingerprint, CheckedFile file) throws IOException {
    exchange.save(id, fingerprint, file);
  }

  private @Nullable AsBytes tryLoad(CachedBlockId id, Holders holders, TaskScope task) {
    CheckedFile file = holders.saved().orElse(null);
    try {
      return file == null ? null : exchange.load(file, holders.fingerprint());
    } catch (IOException e) {
      task.throwIfKilled();
      LoggerFactory.getLogger(BlockManager.class)
          .warn("Could not read {} from the fallback storage: {}", id, e.toString());
      return null;
    }
  }

  private @Nullable AsBytes tryCopy(
      BlockServerId holder, CachedBlockId id, Fingerprint expected, TaskScope task)
      throws InterruptedIOException {
    try {
      return exchange.copyFrom(holder, id, expected, task);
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

  /** What has been computed, cached or dropped since the last call, in order. */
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

  /** Drops one partition, if it is cached. Its readers finish undisturbed. */
  public void removeBlock(CachedBlockId block) {
    Entry entry = index.find(block);
    if (entry != null) {
      index.drop(entry);
    }
  }

  /** Serves a file where it is. The caller keeps it unchanged, and removing the blob leaves it. */
  public void putBlob(String name, Path file) {
    blobs.put(name, new Blob.InFile(file));
  }

  /** The blob appears when the stream is closed. {@link #removeBlob} abandons it before that. */
  public OutputStream createBlob(String name, Payload payload) {
    return blobs.create(name, payload);
  }

  /** As {@link #createBlob}, but it takes no memory, and so evicts nothing. */
  public OutputStream createBlobOnDisk(String name) {
    return blobs.createOnDisk(name);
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
