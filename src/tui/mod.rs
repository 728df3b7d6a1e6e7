pub fn run(_: crate::store::Home, _: Option<&std::path::Path>, _: bool) -> anyhow::Result<()> {
    Ok(())
}
