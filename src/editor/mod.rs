pub(crate) fn run(_: Option<std::path::PathBuf>) -> Result<(), String> {
    Ok(())
}
