package dev.firesteel.core.data.serializer;

import java.io.IOException;
import java.io.Serializable;
import java.lang.invoke.MethodHandleInfo;
import java.lang.invoke.SerializedLambda;
import java.lang.reflect.Field;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * A chain of references that Java serialization would follow, as a list from its far end.
 *
 * @param link how the previous object holds this one, such as {@code whose field `name` is}
 */
record ReferencePath(@Nullable ReferencePath previous, String link, Object object) {
  private static final int MOST_OBJECTS_SEARCHED = 1_000_000;

  /** The steps of a shortest path, the root first; or none, if only a hook leads to the target. */
  static List<ReferencePath> between(Object root, Object target) throws IOException {
    Set<Object> visited = Collections.newSetFromMap(new IdentityHashMap<>());
    Queue<ReferencePath> waiting = new ArrayDeque<>();
    waiting.add(new ReferencePath(null, "", root));
    while (!waiting.isEmpty() && visited.size() < MOST_OBJECTS_SEARCHED) {
      ReferencePath path = waiting.remove();
      if (path.object == target) {
        return path.steps();
      }
      if (path.object instanceof Serializable && visited.add(path.object)) {
        path.extendInto(waiting);
      }
    }
    return List.of();
  }

  private List<ReferencePath> steps() {
    List<ReferencePath> steps = new ArrayList<>();
    for (ReferencePath step = this; step != null; step = step.previous) {
      steps.add(step);
    }
    Collections.reverse(steps);
    return steps;
  }

  private void extendInto(Queue<ReferencePath> waiting) throws IOException {
    SerializedLambda lambda = LambdaCodec.serialFormOf(object);
    if (lambda != null) {
      boolean usesThis =
          lambda.getImplMethodName().startsWith("lambda$")
              && lambda.getImplMethodKind() != MethodHandleInfo.REF_invokeStatic;
      for (int i = 0; i < lambda.getCapturedArgCount(); i++) {
        offer(
            waiting,
            i == 0 && usesThis ? "which captures `this`," : "which captures",
            lambda.getCapturedArg(i));
      }
      return;
    }
    boolean seesAllFields = offerFields(waiting);
    if (object instanceof Object[] array) {
      offerAll(waiting, "which holds", Arrays.asList(array));
    } else if (!seesAllFields && object instanceof Collection<?> elements) {
      offerAll(waiting, "which holds", elements);
    } else if (!seesAllFields && object instanceof Map<?, ?> map) {
      offerAll(waiting, "which has as a key", map.keySet());
      offerAll(waiting, "which has as a value", map.values());
    }
    if (object instanceof TreeMap<?, ?> map) {
      offer(waiting, "whose comparator is", map.comparator());
    } else if (object instanceof TreeSet<?> set) {
      offer(waiting, "whose comparator is", set.comparator());
    } else if (object instanceof PriorityQueue<?> queue) {
      offer(waiting, "whose comparator is", queue.comparator());
    }
  }

  private boolean offerFields(Queue<ReferencePath> waiting) throws IOException {
    boolean seesAll = true;
    for (Field field : ClassLayout.instanceFields(object.getClass())) {
      if (!field.trySetAccessible()) {
        seesAll = false;
      } else if (ClassLayout.isWritten(field) && !field.getType().isPrimitive()) {
        String name = field.getName();
        try {
          offer(
              waiting,
              name.startsWith("this$")
                  ? "whose enclosing instance is"
                  : "whose field `" + name + "` is",
              field.get(object));
        } catch (IllegalAccessException e) {
          throw Reflection.unwrap(e);
        }
      }
    }
    return seesAll;
  }

  private void offerAll(Queue<ReferencePath> waiting, String how, Collection<?> held) {
    for (Object element : held) {
      offer(waiting, how, element);
    }
  }

  private void offer(Queue<ReferencePath> waiting, String how, @Nullable Object held) {
    if (held != null && !JavaRecordOutput.isValue(held)) {
      waiting.add(new ReferencePath(this, how, held));
    }
  }
}
