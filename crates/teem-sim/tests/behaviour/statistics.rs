//! Summaries of figures from many seeds.

pub fn mean(values: &[f64]) -> f64 {
    values.iter().sum::<f64>() / values.len() as f64
}

/// The slope of the least-squares line through some points.
pub fn slope(points: &[(f64, f64)]) -> f64 {
    let (xs, ys): (Vec<_>, Vec<_>) = points.iter().copied().unzip();
    let (mid_x, mid_y) = (mean(&xs), mean(&ys));
    let together: f64 = points.iter().map(|(x, y)| (x - mid_x) * (y - mid_y)).sum();
    together / xs.iter().map(|x| (x - mid_x).powi(2)).sum::<f64>()
}

/// Fails if the mean is over three standard errors from zero, as a fair one is 3 times in 1,000.
/// Also fails if the values scatter so widely that a bias of `detectable` could hide in them.
#[track_caller]
pub fn assert_unbiased(values: &[f64], detectable: f64) {
    let (middle, count) = (mean(values), values.len() as f64);
    let variance = values.iter().map(|v| (v - middle).powi(2)).sum::<f64>() / (count - 1.0);
    let bound = 3.0 * (variance / count).sqrt();
    assert!(middle.abs() <= bound, "the mean {middle} is beyond ±{bound}: {values:.1?}");
    assert!(bound < detectable, "±{bound} is too loose to show a bias: {values:.1?}");
}
