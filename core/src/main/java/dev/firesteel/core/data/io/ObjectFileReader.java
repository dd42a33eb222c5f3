package dev.firesteel.core.data.io;

import dev.firesteel.core.data.serializer.MovedClasses;
import dev.firesteel.core.data.task.PermanentFailure;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InvalidClassException;
import java.io.ObjectInputStream;
import java.io.ObjectStreamClass;
import java.lang.reflect.Array;
import org.apache.commons.io.input.ClassLoaderObjectInputStream;

/** The records in one split of a file that {@link ObjectFileWriter}, or Spark, wrote. */
public final class ObjectFileReader<T> implements RecordCursor<T> {
  private final String path;
  private final ClassLoader userClasses;
  private final ObjectFileEntries entries;

  /** An array of any kind: Scala programs save numbers in arrays of primitives. */
  private Object batch = new Object[0];

  private int index;

  public ObjectFileReader(FileSplit split, ClassLoader userClasses) throws IOException {
    this.userClasses = userClasses;
    path = split.file().path();
    entries = new ObjectFileEntries(split);
  }

  @Override
  public boolean advance() throws IOException {
    for (index++; index >= Array.getLength(batch); index = 0) {
      byte[] entry = entries.next();
      if (entry == null) {
        return false;
      }
      batch = decode(entry);
    }
    return true;
  }

  @Override
  @SuppressWarnings("unchecked") // The program says what its file holds.
  public T current() {
    return (T) Array.get(batch, index);
  }

  @Override
  public long offset() {
    return entries.offset();
  }

  @Override
  public void close() throws IOException {
    entries.close();
  }

  private ObjectInputStream open(byte[] entry) throws IOException {
    return new ClassLoaderObjectInputStream(userClasses, new ByteArrayInputStream(entry)) {
      @Override
      protected Class<?> resolveClass(ObjectStreamClass stored)
          throws IOException, ClassNotFoundException {
        String name = MovedClasses.currentName(stored.getName());
        return name.equals(stored.getName()) ? super.resolveClass(stored) : Class.forName(name);
      }
    };
  }

  private Object decode(byte[] entry) throws CorruptFileException {
    Object decoded;
    try (ObjectInputStream objects = open(entry)) {
      decoded = objects.readObject();
    } catch (ClassNotFoundException e) {
      throw new PermanentFailure(
          path
              + " holds objects of the class "
              + e.getMessage()
              + ", which is not on the class path. Add its jar with --jars or spark.jars.",
          e);
    } catch (InvalidClassException e) {
      throw new PermanentFailure(
          path
              + " holds objects that do not fit this program's class ("
              + e.getMessage()
              + "). Read it with the version of the class that wrote it.",
          e);
    } catch (IOException e) {
      throw new CorruptFileException(path, entryName() + " cannot be decoded (" + e + ")", e);
    }
    if (decoded == null || !decoded.getClass().isArray()) {
      throw new CorruptFileException(path, entryName() + " is not an array of records");
    }
    return decoded;
  }

  private String entryName() {
    return "the entry that ends at byte offset " + entries.offset();
  }
}
