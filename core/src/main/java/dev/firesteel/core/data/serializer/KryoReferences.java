package dev.firesteel.core.data.serializer;

import com.esotericsoftware.kryo.util.MapReferenceResolver;
import dev.firesteel.core.data.task.PermanentFailure;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Kryo's table of shared objects, made deterministic, and refusing cycles that it would break. An
 * even id is twice the number of an object in this record, and an odd one holds a slot of {@link
 * SharedObjects}.
 */
@SuppressWarnings("rawtypes") // Kryo's own signatures are raw.
final class KryoReferences extends MapReferenceResolver {
  private final boolean firstFormat;
  private Map<Object, Object> strings = new HashMap<>();
  private @Nullable RecordDraft draft;
  private @Nullable KeptObjects kept;
  private int lastReadId;

  KryoReferences(boolean firstFormat) {
    this.firstFormat = firstFormat;
  }

  void useFor(@Nullable RecordDraft writing, @Nullable KeptObjects reading) {
    draft = writing;
    kept = reading;
  }

  /** Notes a part of the record that Kryo does not get to see. */
  void noteOutsideKryo(Object part) {
    if (draft != null
        && (part instanceof Map
            || part instanceof Set
            || Anatomy.standsForACollection(part.getClass()))) {
      draft.noteUnordered();
    }
  }

  /** The id of the object that Kryo began to read last. */
  int lastReadId() {
    return lastReadId;
  }

  /** Which equal strings are one object depends on caches, and the bytes must not. */
  @Override
  public int getWrittenId(Object object) {
    Object first = object instanceof String ? strings.putIfAbsent(object, object) : null;
    Object canonical = first != null ? first : object;
    int id = super.getWrittenId(canonical);
    if (id >= 0) {
      return 2 * id;
    }
    int slot = draft == null ? -1 : draft.meet(canonical);
    return slot < 0 ? -1 : 2 * slot + 1;
  }

  @Override
  public int nextReadId(Class type) {
    lastReadId = super.nextReadId(type);
    return lastReadId;
  }

  @Override
  public Object getReadObject(Class type, int id) {
    if (!firstFormat && id % 2 == 1) {
      try {
        return Objects.requireNonNull(kept).get(id / 2);
      } catch (IOException e) {
        throw new KryoRecords.OutsideFailure(e);
      }
    }
    Object object = super.getReadObject(type, firstFormat ? id : id / 2);
    if (object == null) {
      throw new PermanentFailure(
          "Kryo cannot rebuild a cycle that leads back to a "
              + type.getTypeName()
              + ". Use an ArrayList or a plain class there, or the default spark.serializer.");
    }
    return object;
  }

  @Override
  public void reset() {
    super.reset();
    if (!strings.isEmpty()) {
      strings = new HashMap<>();
    }
  }
}
