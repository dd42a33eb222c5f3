package dev.firesteel.core.serializer;

import com.esotericsoftware.kryo.util.MapReferenceResolver;
import dev.firesteel.core.task.PermanentFailure;
import java.util.HashMap;
import java.util.Map;

/** Kryo's table of shared objects, made deterministic, and refusing cycles that it would break. */
@SuppressWarnings("rawtypes") // Kryo's own signatures are raw.
final class KryoReferences extends MapReferenceResolver {
  private Map<Object, Object> strings = new HashMap<>();

  /** Which equal strings are one object depends on caches, and the bytes must not. */
  @Override
  public int getWrittenId(Object object) {
    Object first = object instanceof String ? strings.putIfAbsent(object, object) : null;
    return super.getWrittenId(first != null ? first : object);
  }

  @Override
  public Object getReadObject(Class type, int id) {
    Object object = super.getReadObject(type, id);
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
