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
import java.util.Objects;
import java.util.function.Consumer;
import org.apache.commons.io.input.ClassLoaderObjectInputStream;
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
