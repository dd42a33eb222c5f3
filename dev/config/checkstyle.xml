<?xml version="1.0"?>
<!DOCTYPE module PUBLIC "-//Checkstyle//DTD Checkstyle Configuration 1.3//EN"
    "https://checkstyle.org/dtds/configuration_1_3.dtd">
<!-- Layout is the formatter's job. These rules catch what it leaves. -->
<module name="Checker">
  <property name="charset" value="UTF-8"/>
  <module name="FileLength">
    <property name="max" value="500"/>
  </module>
  <module name="SuppressionSingleFilter">
    <!-- Spark fixes these classes' method lists. -->
    <property name="checks" value="FileLength"/>
    <property name="files" value="org.apache.spark.(api.java.Java|SparkContext\.|rdd.(RDD|PairRDDFunctions)\.)"/>
  </module>
  <module name="SuppressionSingleFilter">
    <!-- These stand for users' programs, and are written as users write. -->
    <property name="checks" value="AvoidStarImport|MethodLength"/>
    <property name="files" value="conformance.(apps|meaning)"/>
  </module>
  <module name="SuppressionSingleFilter">
    <!-- Scala's singletons have a dollar sign in the name that programs link against. -->
    <property name="checks" value="TypeName"/>
    <property name="files" value="org.apache.spark.*\$\.java"/>
  </module>
  <module name="TreeWalker">
    <module name="AvoidStarImport"/>
    <module name="DefaultComesLast"/>
    <module name="EmptyCatchBlock"/>
    <module name="EmptyStatement"/>
    <module name="EqualsHashCode"/>
    <module name="FallThrough"/>
    <module name="MethodLength">
      <property name="max" value="60"/>
    </module>
    <module name="ModifierOrder"/>
    <module name="NeedBraces"/>
    <module name="OneTopLevelClass"/>
    <module name="SimplifyBooleanExpression"/>
    <module name="SimplifyBooleanReturn"/>
    <module name="StringLiteralEquality"/>
    <module name="TypeName"/>
    <module name="UnusedImports"/>
    <module name="UpperEll"/>
  </module>
</module>
