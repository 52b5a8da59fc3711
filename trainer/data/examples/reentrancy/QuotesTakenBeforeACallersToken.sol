// SPDX-License-Identifier: MIT
pragma solidity ^0.7.6;

interface IToken {
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
    function balanceOf(address account) external view returns (uint256);
}

interface IStrategy {
    function held() external view returns (uint256);
    function invest() external;
}

interface IWrappedEther is IToken {
    function withdraw(uint256 amount) external;
}

contract CompoundingVault {
    IToken public want;
    IStrategy public strategy;
    uint256 public totalSupply;
    mapping(address => uint256) public balanceOf;

    constructor(IToken token, IStrategy farm) {
        want = token;
        strategy = farm;
    }

    function assets() public view returns (uint256) {
        return want.balanceOf(address(this)) + strategy.held();
    }

    function depositFor(address token, uint256 amount, address user) public { // want reentrancy
        uint256 pool = assets();
        IToken(token).transferFrom(msg.sender, address(this), amount);
        amount = assets() - pool;
        uint256 shares = totalSupply == 0 ? amount : amount * totalSupply / pool;
        totalSupply += shares;
        balanceOf[user] += shares;
    }
}

contract TwoCoinPool {
    IToken public coin;
    IWrappedEther public wrapped;
    uint256[2] public reserves;
    uint256 public totalSupply;
    mapping(address => uint256) public balanceOf;
    bool private locked;

    receive() external payable {}

    function worthOfShare() external view returns (uint256) {
        return invariant(reserves) * 1e18 / totalSupply;
    }

    function invariant(uint256[2] memory amounts) internal pure returns (uint256 d) {
        uint256 sum;
        for (uint256 i = 0; i < 2; i++) sum += amounts[i];
        d = sum;
        for (uint256 round = 0; round < 32; round++) {
            d = (2 * sum + d * d / amounts[0] * d / amounts[1]) * d / (3 * d);
        }
    }

    function removeLiquidity(uint256 shares) external { // want reentrancy
        require(!locked && balanceOf[msg.sender] >= shares, "refused");
        locked = true;
        uint256 supply = totalSupply;
        balanceOf[msg.sender] -= shares;
        totalSupply = supply - shares;
        uint256 ethers = reserves[0] * shares / supply;
        reserves[0] -= ethers;
        wrapped.withdraw(ethers);
        (bool ok, ) = msg.sender.call{value: ethers}("");
        require(ok, "not paid");
        uint256 coins = reserves[1] * shares / supply;
        reserves[1] -= coins;
        coin.transfer(msg.sender, coins);
        locked = false;
    }
}

contract SyncedExchange {
    mapping(address => uint256) public reserveOf;

    function swap(address sold, address bought, uint256 amount) external { // want reentrancy
        uint256 due = amount * reserveOf[bought] / (reserveOf[sold] + amount);
        IToken(sold).transferFrom(msg.sender, address(this), amount);
        IToken(bought).transfer(msg.sender, due);
        reserveOf[sold] = IToken(sold).balanceOf(address(this));
        reserveOf[bought] = IToken(bought).balanceOf(address(this));
    }
}
