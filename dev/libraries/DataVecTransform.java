// libraries: org.datavec:datavec-spark_2.12:1.0.0-M2
import java.util.List;
import java.util.stream.IntStream;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.datavec.api.records.reader.impl.csv.CSVRecordReader;
import org.datavec.api.transform.MathOp;
import org.datavec.api.transform.ReduceOp;
import org.datavec.api.transform.TransformProcess;
import org.datavec.api.transform.reduce.Reducer;
import org.datavec.api.transform.schema.Schema;
import org.datavec.api.writable.Writable;
import org.datavec.spark.transform.AnalyzeSpark;
import org.datavec.spark.transform.SparkTransformExecutor;
import org.datavec.spark.transform.misc.StringToWritablesFunction;

/** Deeplearning4j's DataVec parses, analyses, transforms and reduces CSV rows. */
public final class DataVecTransform {
  public static void main(String[] args) {
    Schema schema =
        new Schema.Builder()
            .addColumnCategorical("shop", "s0", "s1", "s2")
            .addColumnInteger("items")
            .build();
    TransformProcess process =
        new TransformProcess.Builder(schema)
            .integerMathOp("items", MathOp.Multiply, 2)
            .reduce(new Reducer.Builder(ReduceOp.Sum).keyColumns("shop").build())
            .build();
    List<String> lines = IntStream.range(0, 1000).mapToObj(i -> "s" + i % 3 + "," + i).toList();
    try (JavaSparkContext sc =
        new JavaSparkContext(new SparkConf().setMaster(args[0]).setAppName("datavec"))) {
      JavaRDD<List<Writable>> rows =
          sc.parallelize(lines, 4).map(new StringToWritablesFunction(new CSVRecordReader()));
      System.out.println(
          "rows: " + AnalyzeSpark.analyze(schema, rows).getColumnAnalysis("items").getCountTotal());
      System.out.println("largest: " + AnalyzeSpark.max(rows, "items", schema));
      SparkTransformExecutor.execute(rows, process).collect().stream()
          .map(String::valueOf)
          .sorted()
          .forEach(System.out::println);
    }
  }
}
