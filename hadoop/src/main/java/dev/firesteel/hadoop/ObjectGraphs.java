package dev.firesteel.hadoop;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Follows the references of records, for one reader. Constants are no part of any graph. */
final class ObjectGraphs {
  private final Map<Class<?>, Shape> shapes = new HashMap<>();

  /** Of the last record's objects, those that led to nothing lent. */
  private Set<Object> cleared = identitySet();

  Shape shapeOf(Object object) {
    return shapes.computeIfAbsent(object.getClass(), Shape::new);
  }

  boolean isConstant(@Nullable Object object) {
    return object == null || shapeOf(object).isConstant(object);
  }

  /** The object, and all that it leads to. */
  Set<Object> reachableFrom(Object root) {
    Set<Object> found = identitySet();
    List<Object> pending = new ArrayList<>();
    found.add(root);
    pending.add(root);
    while (!pending.isEmpty()) {
      Object object = pending.remove(pending.size() - 1);
      shapeOf(object)
          .forEachPart(
              object,
              part -> {
                if (!isConstant(part) && found.add(part)) {
                  pending.add(part);
                }
              });
    }
    return found;
  }

  /** Changes, all but certainly, when anything in the graph does. */
  long fingerprint(Object root) {
    long sum = 0;
    for (Object object : reachableFrom(root)) {
      Shape shape = shapeOf(object);
      long[] hash = {shape.hashOfContent(object)};
      shape.forEachPart(object, part -> hash[0] = 31 * hash[0] + System.identityHashCode(part));
      sum += hash[0] * (System.identityHashCode(object) | 1);
    }
    return sum;
  }

  /**
   * Those of a record's objects, itself included, that lead to lent ones. What a run of records
   * shares, such as a broadcast table, is searched only for the first of them.
   */
  Set<Object> leadingTo(Set<Object> lent, Object record) {
    Map<Object, List<Object>> holders = new IdentityHashMap<>();
    List<Object> pending = new ArrayList<>(List.of(record));
    List<Object> leading = new ArrayList<>();
    holders.put(record, new ArrayList<>());
    while (!pending.isEmpty()) {
      Object object = pending.remove(pending.size() - 1);
      if (lent.contains(object)) {
        leading.add(object);
      } else if (!cleared.contains(object)) {
        shapeOf(object).forEachPart(object, part -> noteHolder(object, part, holders, pending));
      }
    }
    Set<Object> found = identitySet();
    while (!leading.isEmpty()) {
      Object object = leading.remove(leading.size() - 1);
      if (found.add(object)) {
        leading.addAll(holders.getOrDefault(object, List.of()));
      }
    }
    cleared = holders.keySet();
    found.forEach(cleared::remove);
    return found;
  }

  private void noteHolder(
      Object holder,
      @Nullable Object part,
      Map<Object, List<Object>> holders,
      List<Object> pending) {
    if (part != null && !isConstant(part)) {
      if (!holders.containsKey(part)) {
        pending.add(part);
      }
      holders.computeIfAbsent(part, first -> new ArrayList<>(1)).add(holder);
    }
  }

  private static Set<Object> identitySet() {
    return Collections.newSetFromMap(new IdentityHashMap<>());
  }
}
