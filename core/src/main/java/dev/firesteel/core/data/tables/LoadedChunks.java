package dev.firesteel.core.data.tables;

import dev.firesteel.core.data.task.PermanentFailure;
import java.lang.ref.WeakReference;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The values of a {@link GroupFile} that the program has been given. The latest chunks stay in
 * memory. An older value is handed out again if the program still holds it, and is otherwise
 * decoded afresh. That would undo a change, so values are checked when they are let go and when a
 * new pass begins, and a chunk that was changed is never read again. Thread-safe, since a cached
 * group has many readers.
 */
final class LoadedChunks {
  private static final int CHUNKS_KEPT = 3;
  private static final int BYTES_PER_WATCHED_VALUE = 56;

  private final GroupFile file;
  private final GroupStorage storage;
  private final Deque<Chunk> kept = new ArrayDeque<>();
  private final BitSet loadedBefore = new BitSet();
  private final Map<Integer, Watched> watched = new HashMap<>();
  private long watchedValues;
  private long mostWatched;
  private @Nullable String changedClass;

  /**
   * @param digest the values' state when they were decoded, or empty if they are immutable
   */
  @SuppressWarnings("ArrayRecordComponent") // Never compared or shared.
  private record Chunk(int number, long first, @Nullable Object[] values, OptionalLong digest) {}

  /** The values of a chunk that has been let go, unless the collector has taken them. */
  private record Watched(OptionalLong digest, List<Value> values) {}

  private static final class Value extends WeakReference<Object> {
    final int position;

    Value(Object value, int position) {
      super(value);
      this.position = position;
    }
  }

  LoadedChunks(GroupFile file, GroupStorage storage) {
    this.file = file;
    this.storage = storage;
    this.mostWatched = Math.max(1 << 16, storage.assuredBytes() / BYTES_PER_WATCHED_VALUE);
  }

  long size() {
    return file.size();
  }

  synchronized @Nullable Object get(long index) {
    Chunk chunk = kept.peekFirst();
    if (chunk == null || index < chunk.first() || index >= chunk.first() + chunk.values().length) {
      chunk = moveTo(file.chunkOf(index));
    }
    return chunk.values()[(int) (index - chunk.first())];
  }

  /** Checks the values that the program may have kept from earlier passes, while they last. */
  synchronized void beginPass() {
    forgetCollected();
    for (Map.Entry<Integer, Watched> entry : List.copyOf(watched.entrySet())) {
      if (changedClass == null) {
        checkUnchanged(decode(entry.getKey(), entry.getValue()));
      }
    }
  }

  private Chunk moveTo(int number) {
    Chunk chunk = kept.stream().filter(each -> each.number() == number).findAny().orElse(null);
    if (chunk == null) {
      if (kept.size() == CHUNKS_KEPT) {
        letGo(kept.removeLast());
      }
      chunk = load(number);
    } else {
      kept.removeIf(each -> each.number() == number);
    }
    kept.addFirst(chunk);
    return chunk;
  }

  private Chunk load(int number) {
    if (changedClass != null && loadedBefore.get(number)) {
      throw new PermanentFailure(
          "A group of "
              + file.size()
              + " values is too large for memory, so a change to its values ("
              + changedClass
              + ") cannot be kept for another pass over it. Make new objects instead of changing"
              + " these, do the work in one pass, or give executors more memory.");
    }
    loadedBefore.set(number);
    Watched earlier = watched.remove(number);
    watchedValues -= earlier == null ? 0 : earlier.values().size();
    return decode(number, earlier);
  }

  private Chunk decode(int number, @Nullable Watched earlier) {
    @Nullable Object[] values = file.read(number);
    OptionalLong digest;
    if (earlier != null) {
      digest = earlier.digest();
      for (Value value : earlier.values()) {
        values[value.position] = Objects.requireNonNullElse(value.get(), values[value.position]);
      }
    } else if (changedClass != null || Arrays.stream(values).allMatch(ValueState::isImmutable)) {
      digest = OptionalLong.empty();
    } else {
      digest = ValueState.digest(Arrays.asList(values), storage.serializer);
    }
    return new Chunk(number, file.firstIndexOf(number), values, digest);
  }

  private void letGo(Chunk chunk) {
    if (chunk.digest().isEmpty() || changedClass != null || !checkUnchanged(chunk)) {
      return;
    }
    List<Value> values = new ArrayList<>(chunk.values().length);
    for (int position = 0; position < chunk.values().length; position++) {
      Object value = chunk.values()[position];
      if (value != null) {
        values.add(new Value(value, position));
      }
    }
    watched.put(chunk.number(), new Watched(chunk.digest(), values));
    watchedValues += values.size();
    if (watchedValues > mostWatched) {
      watchFewer();
    }
  }

  private boolean checkUnchanged(Chunk chunk) {
    List<@Nullable Object> values = Arrays.asList(chunk.values());
    if (ValueState.digest(values, storage.serializer).equals(chunk.digest())) {
      return true;
    }
    changedClass =
        values.stream()
            .filter(value -> !ValueState.isImmutable(value))
            .map(value -> Objects.requireNonNull(value).getClass().getTypeName())
            .distinct()
            .collect(Collectors.joining(", "));
    watched.clear();
    return false;
  }

  private void watchFewer() {
    forgetCollected();
    if (2 * watchedValues > mostWatched) {
      // The references would otherwise fill the heap before the collector had cause to clear them.
      System.gc();
      forgetCollected();
      mostWatched = Math.max(mostWatched, 2 * watchedValues);
    }
  }

  private void forgetCollected() {
    watchedValues = 0;
    watched.replaceAll(
        (number, chunk) ->
            new Watched(
                chunk.digest(),
                chunk.values().stream().filter(value -> !value.refersTo(null)).toList()));
    watched.values().removeIf(chunk -> chunk.values().isEmpty());
    watched.values().forEach(chunk -> watchedValues += chunk.values().size());
  }
}
