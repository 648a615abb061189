package io.serai.sql.function.number;

import io.serai.sql.function.Sql;

/** Trigonometry in degrees. Each function is scaled so that 30, 45, 60 and 90 come out exact. */
public final class Degrees {
  private static final double SINE_OF_30 = Math.sin(Math.toRadians(30));
  private static final double VERSINE_OF_60 = 1 - Math.cos(Math.toRadians(60));
  private static final double TANGENT_OF_45 = sineOfAcute(45) / cosineOfAcute(45);

  private Degrees() {}

  @Sql(value = "sind(double) double", canFail = true)
  public static double sine(double degrees) {
    double angle = degrees % 360;
    return Math.copySign(sineOfAcute(acute(degrees)), Math.abs(angle) > 180 ? -angle : angle);
  }

  @Sql(value = "cosd(double) double", canFail = true)
  public static double cosine(double degrees) {
    return (withinHalfTurn(degrees) > 90 ? -1 : 1) * cosineOfAcute(acute(degrees));
  }

  @Sql(value = "tand(double) double", canFail = true)
  public static double tangent(double degrees) {
    return sine(degrees) / cosine(degrees) / TANGENT_OF_45 + 0.0;
  }

  @Sql(value = "cotd(double) double", canFail = true)
  public static double cotangent(double degrees) {
    return cosine(degrees) / sine(degrees) * TANGENT_OF_45 + 0.0;
  }

  @Sql(value = "asind(double) double", canFail = true)
  public static double arcSine(double value) {
    double size = Math.abs(FloatFunctions.within(1, value));
    double angle = size <= 0.5 ? smallArcSine(size) : 90 - smallArcCosine(size);
    return Math.copySign(angle, value);
  }

  @Sql(value = "acosd(double) double", canFail = true)
  public static double arcCosine(double value) {
    return value > 0.5 ? smallArcCosine(FloatFunctions.within(1, value)) : 90 - arcSine(value);
  }

  @Sql("atand(double) double")
  public static double arcTangent(double value) {
    return Math.atan(value) / Math.atan(1) * 45;
  }

  @Sql("atan2d(double, double) double")
  public static double arcTangentOfQuotient(double y, double x) {
    return Math.atan2(y, x) / Math.atan(1) * 45;
  }

  private static double withinHalfTurn(double degrees) {
    double angle = Math.abs(FloatFunctions.within(Double.MAX_VALUE, degrees) % 360);
    return angle > 180 ? 360 - angle : angle;
  }

  private static double acute(double degrees) {
    double angle = withinHalfTurn(degrees);
    return angle > 90 ? 180 - angle : angle;
  }

  private static double sineOfAcute(double angle) {
    return angle > 30
        ? cosineOfAcute(90 - angle)
        : Math.sin(Math.toRadians(angle)) / SINE_OF_30 / 2;
  }

  private static double cosineOfAcute(double angle) {
    return angle > 60
        ? sineOfAcute(90 - angle)
        : 1 - (1 - Math.cos(Math.toRadians(angle))) / VERSINE_OF_60 / 2;
  }

  private static double smallArcSine(double value) {
    return Math.asin(value) / Math.asin(0.5) * 30;
  }

  private static double smallArcCosine(double value) {
    return Math.acos(value) / Math.acos(0.5) * 60;
  }
}
