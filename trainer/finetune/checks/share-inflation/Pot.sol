pragma solidity ^0.8.20;

interface IERC20 {
    function balanceOf(address account) external view returns (uint256);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

contract Pot {
    IERC20 asset;
    uint256 public totalSupply;
    mapping(address => uint256) public balanceOf;

    function join(uint256 amount) external {
        uint256 held = asset.balanceOf(address(this));
        uint256 shares = totalSupply == 0 ? amount : (amount * totalSupply) / held; // want share-inflation
        totalSupply += shares;
        balanceOf[msg.sender] += shares;
        require(asset.transferFrom(msg.sender, address(this), amount));
    }

    function leave(uint256 shares) external {
        uint256 amount = (shares * asset.balanceOf(address(this))) / totalSupply;
        totalSupply -= shares;
        balanceOf[msg.sender] -= shares;
        require(asset.transfer(msg.sender, amount));
    }
}
