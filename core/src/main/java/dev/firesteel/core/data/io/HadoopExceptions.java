package dev.firesteel.core.data.io;

import java.io.IOException;
import java.util.List;
import org.apache.hadoop.mapred.FileAlreadyExistsException;
import org.apache.hadoop.mapred.InvalidInputException;

/**
 * The exceptions that programs catch from Spark. They are made here alone, so that a job that does
 * not fail loads none of Hadoop's classes.
 */
public final class HadoopExceptions {
  /** Spark reads each kind of file with an InputFormat from one of these two packages. */
  public enum Api {
    MAPRED,
    MAPREDUCE
  }

  private HadoopExceptions() {}

  public static IOException invalidInput(Api api, IOException problem) {
    return api == Api.MAPRED
        ? new InvalidInputException(List.of(problem))
        : new org.apache.hadoop.mapreduce.lib.input.InvalidInputException(List.of(problem));
  }

  static IOException outputExists(String path) {
    return new FileAlreadyExistsException(
        "Output directory " + path + " already exists. Delete it, or save to another folder.");
  }
}
