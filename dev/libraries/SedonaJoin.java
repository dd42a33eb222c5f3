// libraries: org.apache.sedona:sedona-spark-shaded-4.0_2.13:1.8.0
// libraries: org.datasyslab:geotools-wrapper:1.8.0-33.1
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.TreeMap;
import org.apache.sedona.common.enums.FileDataSplitter;
import org.apache.sedona.core.enums.GridType;
import org.apache.sedona.core.enums.IndexType;
import org.apache.sedona.core.spatialOperator.JoinQuery;
import org.apache.sedona.core.spatialOperator.KNNQuery;
import org.apache.sedona.core.spatialOperator.RangeQuery;
import org.apache.sedona.core.spatialOperator.SpatialPredicate;
import org.apache.sedona.core.spatialRDD.PointRDD;
import org.apache.sedona.core.spatialRDD.RectangleRDD;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaSparkContext;
import org.locationtech.jts.geom.Coordinate;
import org.locationtech.jts.geom.Envelope;
import org.locationtech.jts.geom.GeometryFactory;
import org.locationtech.jts.geom.Point;

/** Apache Sedona's spatial RDDs, with its Kryo registrator: a range, neighbours and a join. */
public final class SedonaJoin {
  public static void main(String[] args) throws Exception {
    Random random = new Random(7);
    List<String> rows = new ArrayList<>();
    for (int i = 0; i < 5000; i++) {
      rows.add(random.nextInt(10_000) / 100.0 + "," + random.nextInt(10_000) / 100.0);
    }
    Path pointsFile = Files.write(Path.of(args[1], "points.csv"), rows);
    Path areasFile =
        Files.write(
            Path.of(args[1], "areas.csv"), List.of("0,0,20,20", "10,10,60,35", "70,5,99,99"));
    SparkConf conf =
        new SparkConf()
            .setMaster(args[0])
            .setAppName("sedona")
            .set("spark.serializer", "org.apache.spark.serializer.KryoSerializer")
            .set("spark.kryo.registrator", "org.apache.sedona.core.serde.SedonaKryoRegistrator");
    try (JavaSparkContext sc = new JavaSparkContext(conf)) {
      PointRDD points = new PointRDD(sc, pointsFile.toString(), 0, FileDataSplitter.CSV, false, 4);
      RectangleRDD areas =
          new RectangleRDD(sc, areasFile.toString(), 0, FileDataSplitter.CSV, false, 2);
      points.analyze();
      System.out.println("bounds: " + points.boundaryEnvelope);
      Envelope window = new Envelope(10, 30, 40, 80);
      System.out.println(
          "in the window: "
              + RangeQuery.SpatialRangeQuery(points, window, SpatialPredicate.COVERED_BY, false)
                  .count());
      Point centre = new GeometryFactory().createPoint(new Coordinate(50, 50));
      System.out.println("nearest: " + KNNQuery.SpatialKnnQuery(points, centre, 3, false));

      points.spatialPartitioning(GridType.KDBTREE);
      areas.spatialPartitioning(points.getPartitioner());
      points.buildIndex(IndexType.QUADTREE, true);
      points.indexedRDD.cache();
      System.out.println(
          "in each area: "
              + new TreeMap<>(
                  JoinQuery.SpatialJoinQueryCountByKey(
                          points, areas, true, SpatialPredicate.COVERED_BY)
                      .collectAsMap()));
    }
  }
}
