// libraries: org.disq-bio:disq:0.3.8
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeMap;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaSparkContext;
import org.disq_bio.disq.HtsjdkReadsRdd;
import org.disq_bio.disq.HtsjdkReadsRddStorage;

/** Disq reads sequenced DNA as SAM, writes it as one BAM file, and reads that in splits. */
public final class DisqReads {
  public static void main(String[] args) throws Exception {
    List<String> lines =
        new ArrayList<>(
            List.of(
                "@HD\tVN:1.6\tSO:coordinate",
                "@SQ\tSN:chr1\tLN:900000",
                "@SQ\tSN:chr2\tLN:900000"));
    for (int i = 0; i < 20_000; i++) {
      lines.add(
          "read%d\t0\tchr%d\t%d\t%d\t8M\t*\t0\t0\tACGTACGT\tIIIIIIII"
              .formatted(i, i < 12_000 ? 1 : 2, 1 + i * 40, i * 7 % 60));
    }
    Path sam = Files.write(Path.of(args[1], "reads.sam"), lines);
    String bam = Path.of(args[1], "reads.bam").toString();
    SparkConf conf =
        new SparkConf()
            .setMaster(args[0])
            .setAppName("disq")
            .set("spark.serializer", "org.apache.spark.serializer.KryoSerializer");
    try (JavaSparkContext sc = new JavaSparkContext(conf)) {
      HtsjdkReadsRddStorage storage = HtsjdkReadsRddStorage.makeDefault(sc).splitSize(64 << 10);
      HtsjdkReadsRdd text = storage.read(sam.toString());
      System.out.println("reads in the SAM file: " + text.getReads().count());
      storage.write(text, bam);

      HtsjdkReadsRdd binary = storage.read(bam);
      System.out.println("first in the BAM file: " + binary.getReads().first().getReadName());
      System.out.println(
          "well mapped: "
              + new TreeMap<>(
                  binary
                      .getReads()
                      .filter(read -> read.getMappingQuality() >= 30)
                      .repartition(3)
                      .map(read -> read.getContig())
                      .countByValue()));
    }
  }
}
