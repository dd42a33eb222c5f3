package dev.firesteel.hadoop;

import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.FileSystemException;
import java.sql.SQLException;
import java.util.Arrays;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.hadoop.fs.ChecksumException;
import org.apache.hadoop.fs.FSInputStream;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.security.AccessControlException;

/** Says why an InputFormat could not read, since formats report everything as an IOException. */
final class ReadFailures {
  private ReadFailures() {}

  /** For a local file that may not be read, Java throws the same class. */
  static boolean isMissingFile(IOException failure) {
    return failure instanceof FileNotFoundException
        && !String.valueOf(failure.getMessage()).endsWith("(Permission denied)");
  }

  /**
   * Damage is what a format finds in bytes that it was given. Connectors have exceptions of their
   * own, so a failure to get the bytes is known by where it was thrown, and not only by its class.
   */
  static boolean isDamage(IOException failure) {
    return ExceptionUtils.getThrowableList(failure).stream()
        .allMatch(
            cause ->
                cause instanceof ChecksumException
                    || !(isOutOfReach(cause) || comesFromAFileSystem(cause)));
  }

  private static boolean isOutOfReach(Throwable failure) {
    return failure instanceof AccessControlException
        || failure instanceof FileSystemException
        || failure instanceof FileNotFoundException
        || failure instanceof InterruptedIOException
        || failure instanceof SQLException
        || Shape.extendsNamed(failure.getClass(), "java.net.")
        || Shape.extendsNamed(failure.getClass(), "javax.net.");
  }

  private static boolean comesFromAFileSystem(Throwable failure) {
    return Arrays.stream(failure.getStackTrace())
        .anyMatch(frame -> isOfAFileSystem(frame.getClassName()));
  }

  private static boolean isOfAFileSystem(String className) {
    try {
      Class<?> type =
          Class.forName(className, false, Thread.currentThread().getContextClassLoader());
      return FileSystem.class.isAssignableFrom(type) || FSInputStream.class.isAssignableFrom(type);
    } catch (ClassNotFoundException | LinkageError e) {
      return false;
    }
  }
}
