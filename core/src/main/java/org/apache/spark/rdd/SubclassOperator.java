package org.apache.spark.rdd;

import dev.firesteel.core.plan.lineage.AddressedOperator;
import dev.firesteel.core.plan.lineage.Computation;
import dev.firesteel.core.plan.lineage.KillableIterator;
import dev.firesteel.core.plan.scalaapi.ScalaCollections;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import org.apache.commons.io.input.ClassLoaderObjectInputStream;
import org.apache.commons.lang3.reflect.FieldUtils;
import org.apache.spark.Dependency;
import org.apache.spark.Partition;
import org.apache.spark.TaskContext;
import scala.collection.Iterator;

/**
 * Calls the {@code compute} of a program's subclass of {@link RDD}. The partition travels by Java
 * serialization whatever {@code spark.serializer} says, since such classes are written for that.
 */
record SubclassOperator<T>(RDD<T> rdd) implements AddressedOperator<T> {
  @Override
  public java.util.Iterator<T> compute(Computation computation)
      throws IOException, ClassNotFoundException {
    rdd.readAncestorsFrom(computation);
    Iterator<T> records =
        rdd.compute(
            unpack((byte[]) computation.data().get(1), computation),
            (TaskContext) computation.task());
    return new KillableIterator<>(
        ScalaCollections.toJava(
            Objects.requireNonNull(
                records,
                "An RDD's compute returned null: return an empty iterator for no records")),
        computation.task());
  }

  /**
   * A checkpointed parent's ancestors are no steps of the stage, but its fields may still hold
   * them. They are written oldest first, so that a long chain is not serialized by recursion.
   */
  private Object writeReplace() {
    List<RDD<?>> held = new ArrayList<>();
    for (Dependency<?> dependency : rdd.computedFrom()) {
      RDD<?> parent = dependency.rdd();
      if (parent.isOnDriver() && parent.dataset().isTruncated()) {
        held.addAll(SubclassLayout.reachableFirst(parent, SubclassOperator::heldBy, any -> true));
      }
    }
    return held.isEmpty() ? this : new WithHeld<>(held, rdd);
  }

  /** A record's components are written in the order of their names. */
  private record WithHeld<T>(List<RDD<?>> held, RDD<T> rdd) implements Serializable {
    private Object readResolve() {
      return new SubclassOperator<>(rdd);
    }
  }

  /** The RDDs in the fields that Java serialization writes. */
  private static List<RDD<?>> heldBy(RDD<?> holder) {
    List<RDD<?>> held = new ArrayList<>();
    for (Field field : FieldUtils.getAllFields(holder.getClass())) {
      try {
        if ((field.getModifiers() & (Modifier.STATIC | Modifier.TRANSIENT)) == 0
            && FieldUtils.readField(field, holder, true) instanceof RDD<?> other) {
          held.add(other);
        }
      } catch (IllegalAccessException e) {
        throw new IllegalStateException(e);
      }
    }
    return held;
  }

  /** Tells {@code found} of each partition that is written, which includes this one. */
  static byte[] pack(Partition partition, Consumer<Partition> found) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ObjectOutputStream out =
        new ObjectOutputStream(bytes) {
          {
            enableReplaceObject(true);
          }

          @Override
          protected Object replaceObject(Object written) {
            if (written instanceof Partition inner) {
              found.accept(inner);
            }
            return written;
          }
        }) {
      out.writeObject(partition);
    } catch (IOException e) {
      throw new java.io.UncheckedIOException(
          "Cannot send a " + partition.getClass().getName() + " to its task: " + e, e);
    }
    return bytes.toByteArray();
  }

  private static Partition unpack(byte[] packed, Computation computation)
      throws IOException, ClassNotFoundException {
    try (ObjectInputStream in =
        new ClassLoaderObjectInputStream(
            Thread.currentThread().getContextClassLoader(), new ByteArrayInputStream(packed)) {
          {
            enableResolveObject(true);
          }

          @Override
          protected Object resolveObject(Object read) {
            if (read instanceof RDD<?> held) {
              held.readFrom(computation);
            }
            return read;
          }
        }) {
      return (Partition) in.readObject();
    }
  }
}
