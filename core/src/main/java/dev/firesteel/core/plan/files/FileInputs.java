package dev.firesteel.core.plan.files;

import dev.firesteel.core.data.io.BlockHosts;
import dev.firesteel.core.data.io.Compression;
import dev.firesteel.core.data.io.DelimitedReader;
import dev.firesteel.core.data.io.FileSplit;
import dev.firesteel.core.data.io.HadoopExceptions;
import dev.firesteel.core.data.io.HadoopExceptions.Api;
import dev.firesteel.core.data.io.InputFile;
import dev.firesteel.core.data.io.InputListing;
import dev.firesteel.core.data.io.Splits;
import dev.firesteel.core.data.io.TextDecoding;
import dev.firesteel.core.plan.lineage.Dataset;
import dev.firesteel.core.plan.lineage.Lineage;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.spark.input.PortableDataStream;
import scala.Tuple2;

/**
 * Datasets that are read from files. The files are listed when the partitions are first needed, and
 * a failure to list them is an {@code IOException}, thrown undeclared.
 */
public final class FileInputs {
  private static final String DELIMITER = "textinputformat.record.delimiter";

  private FileInputs() {}

  public static Dataset<String> textFile(Lineage lineage, String path, int minPartitions) {
    checkTextSettings(lineage);
    String delimiter = lineage.services().files().hadoopProperty(DELIMITER).orElse("");
    if (!delimiter.isEmpty()) {
      return source(
          lineage,
          path,
          Api.MAPRED,
          new FileFormats.DelimitedText(delimiter),
          files ->
              Splits.cut(
                  decoded(lineage, files),
                  minPartitions,
                  file -> DelimitedReader.canCut(file, delimiter)));
    }
    return source(
        lineage,
        path,
        Api.MAPRED,
        new FileFormats.Lines(),
        files -> Splits.cut(decoded(lineage, files), minPartitions, Compression::canCutLines));
  }

  /** Each file's path and text. */
  public static Dataset<Tuple2<String, String>> wholeTextFiles(
      Lineage lineage, String path, int minPartitions) {
    checkTextSettings(lineage);
    return source(
        lineage,
        path,
        Api.MAPREDUCE,
        new FileFormats.WholeText(),
        files -> Splits.group(decoded(lineage, files), minPartitions));
  }

  /** Each file's path and a handle to its bytes. */
  public static Dataset<Tuple2<String, PortableDataStream>> binaryFiles(
      Lineage lineage, String path, int minPartitions) {
    return source(
        lineage,
        path,
        Api.MAPREDUCE,
        new FileFormats.Streams(),
        files -> Splits.group(files, minPartitions));
  }

  public static Dataset<byte[]> binaryRecords(Lineage lineage, String path, int recordLength) {
    if (recordLength < 1) {
      throw new IllegalArgumentException(
          "The length of a record must be positive, but it is " + recordLength + ".");
    }
    return source(
        lineage,
        path,
        Api.MAPREDUCE,
        new FileFormats.FixedLength(recordLength),
        files -> Splits.cut(decoded(lineage, files), 1, Compression::canCut));
  }

  public static <T> Dataset<T> objectFile(Lineage lineage, String path, int minPartitions) {
    return source(
        lineage,
        path,
        Api.MAPRED,
        new FileFormats.JavaObjects<T>(),
        files -> Splits.cut(files, minPartitions, file -> true));
  }

  private static <T> Dataset<T> source(
      Lineage lineage,
      String path,
      Api api,
      FileFormat<T> format,
      Function<List<InputFile>, List<FileSplit[]>> partitions) {
    Objects.requireNonNull(path, "The input path is null");
    BlockHosts hosts = new BlockHosts();
    Dataset<T> dataset =
        lineage.source(() -> partitions.apply(list(lineage, path, api)), hosts::of, null, format);
    dataset.setName(path);
    return dataset;
  }

  private static List<InputFile> list(Lineage lineage, String path, Api api) {
    try {
      return InputListing.of(lineage.services().files(), path);
    } catch (FileNotFoundException e) {
      throw ExceptionUtils.asRuntimeException(HadoopExceptions.invalidInput(api, e));
    } catch (IOException e) {
      throw ExceptionUtils.asRuntimeException(e);
    }
  }

  private static List<InputFile> decoded(Lineage lineage, List<InputFile> files) {
    List<InputFile> decoded = new ArrayList<>();
    for (InputFile file : files) {
      decoded.add(lineage.services().files().withCodec(file));
    }
    return decoded;
  }

  /** A bad setting is refused on the driver, rather than by every task. */
  private static void checkTextSettings(Lineage lineage) {
    TextDecoding.of(lineage.services().settings());
  }
}
