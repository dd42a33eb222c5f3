package dev.firesteel.core.data.shuffle;

import dev.firesteel.core.data.compression.Payload;
import dev.firesteel.core.data.storage.BlockService;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The map output that this executor has, and serves. */
final class MapOutputStore implements BlockService, OutputStorage {
  /** The outputs of one shuffle, by task. */
  static final class Outputs {
    private final Map<Long, StoredMapOutput> byTask = new ConcurrentHashMap<>();

    boolean has(long taskId) {
      return byTask.containsKey(taskId);
    }

    StoredMapOutput of(long taskId) throws IOException {
      StoredMapOutput output = byTask.get(taskId);
      if (output == null) {
        throw new IOException("it does not have the output of task " + taskId);
      }
      return output;
    }
  }

  private final Map<Integer, Outputs> shuffles = new HashMap<>();

  /**
   * Called before a task writes, so that removing the shuffle meanwhile also refuses its output.
   */
  synchronized Outputs begin(int shuffleId) {
    Outputs outputs = shuffles.get(shuffleId);
    if (outputs == null) {
      outputs = new Outputs();
      shuffles.put(shuffleId, outputs);
    }
    return outputs;
  }

  synchronized Outputs find(int shuffleId) {
    Outputs outputs = shuffles.get(shuffleId);
    return outputs == null ? new Outputs() : outputs;
  }

  void add(int shuffleId, Outputs outputs, long taskId, StoredMapOutput output) {
    StoredMapOutput unused;
    synchronized (this) {
      unused = shuffles.get(shuffleId) == outputs ? outputs.byTask.put(taskId, output) : output;
    }
    if (unused != null) {
      unused.bytes().release();
    }
  }

  void remove(int shuffleId) {
    Outputs outputs;
    synchronized (this) {
      outputs = shuffles.remove(shuffleId);
    }
    if (outputs != null) {
      for (StoredMapOutput output : outputs.byTask.values()) {
        output.bytes().release();
      }
      outputs.byTask.clear();
    }
  }

  synchronized long size() {
    long bytes = 0;
    for (Outputs outputs : shuffles.values()) {
      for (StoredMapOutput output : outputs.byTask.values()) {
        bytes += output.bytes().size();
      }
    }
    return bytes;
  }

  void removeAll() {
    List<Integer> shuffleIds;
    synchronized (this) {
      shuffleIds = new ArrayList<>(shuffles.keySet());
    }
    for (int shuffleId : shuffleIds) {
      remove(shuffleId);
    }
  }

  @Override
  public Payload payloadOf(ByteBuffer request) {
    return Payload.MAP_OUTPUT;
  }

  @Override
  public BlockSource open(BlockRange blocks, Runnable throwIfKilled) {
    return new LocalBlocks(find(blocks.shuffleId()), blocks);
  }

  @Override
  public @Nullable ByteBuffer answer(ByteBuffer encoded, boolean mayBlock) throws IOException {
    FetchRequest request = FetchRequest.decode(encoded);
    Outputs outputs = find(request.shuffleId());
    FetchReply.Builder reply = new FetchReply.Builder(Math.min(request.mostBytes(), LARGEST_REPLY));
    long[] tasks = request.tasks();
    for (int block = 0; block < tasks.length && reply.hasRoom(); block++) {
      StoredMapOutput output = outputs.of(tasks[block]);
      if (!mayBlock && !output.bytes().isInMemory()) {
        return block == 0 ? null : reply.build();
      }
      try (StoredMapOutput.BlockReader reader =
          output.open(request.partition(), block == 0 ? request.offset() : 0)) {
        reply.add(reader);
      }
    }
    return reply.build();
  }
}
