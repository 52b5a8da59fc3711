pragma solidity ^0.8.24;

contract MissingVault is ERC4626, Pausable {
    uint256 held;

    function totalAssets() public view override returns (uint256) { return held; }

    function deposit(uint256 assets, address to) public override whenNotPaused returns (uint256 shares) {
        shares = super.deposit(assets, to);
        held += assets;
    }

    function leave(uint256 shares, address from) external { redeem(shares, msg.sender, from); }

    function pause() external { _pause(); }
}
