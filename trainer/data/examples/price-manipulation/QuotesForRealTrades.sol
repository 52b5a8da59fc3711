// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

import "./Markets.sol";

contract Zap {
    IToken first; IToken second; IPair pair; IRouter router;
    address[] path;

    function trade(uint256 amount, uint256 least) external {
        (uint256 reserveIn, uint256 reserveOut,) = pair.getReserves();
        uint256 out = amount * 997 * reserveOut / (reserveIn * 1000 + amount * 997);
        require(out >= least);
        first.transferFrom(msg.sender, address(pair), amount);
        pair.swap(0, out, msg.sender, "");
    }

    function provide(uint256 amount, uint256 least) external {
        (uint256 reserve0, uint256 reserve1,) = pair.getReserves();
        uint256 matching = amount * reserve1 / reserve0;
        first.transferFrom(msg.sender, address(this), amount);
        second.transferFrom(msg.sender, address(this), matching);
        router.addLiquidity(address(first), address(second), amount, matching, amount, least, msg.sender, block.timestamp);
    }

    function buyExactly(uint256 amount, uint256 most) external {
        uint256 cost = router.getAmountsIn(amount, path)[0];
        require(cost <= most);
        first.transferFrom(msg.sender, address(this), cost);
        router.swapTokensForExactTokens(amount, cost, path, msg.sender, block.timestamp);
    }
}

contract LimitedToken {
    IPair pair;
    address sink;
    mapping(address => uint256) public balanceOf;

    function transfer(address to, uint256 amount) external returns (bool) {
        (uint256 reserve,,) = pair.getReserves();
        if (to == address(pair)) require(amount <= reserve / 50);
        balanceOf[msg.sender] -= amount;
        balanceOf[to] += amount;
        return true;
    }
}

// The first pair is paid by an address that is worked out again for the swap.
contract HopRouter {
    IToken token;

    function pairAt(bytes32 salt) internal pure returns (IPair) { return IPair(address(uint160(uint256(keccak256(abi.encode(salt)))))); }

    function buyExactly(bytes32[] calldata hops, uint256 out, uint256 most, bool prepaid) external {
        (uint256 reserveIn, uint256 reserveOut,) = pairAt(hops[0]).getReserves();
        uint256 cost = reserveIn * out / (reserveOut - out) + 1;
        require(cost <= most);
        address first = address(pairAt(hops[hops.length - 1]));
        if (prepaid) token.transfer(first, cost);
        else token.transferFrom(msg.sender, first, cost);
        for (uint256 i; i < hops.length; i++) pairAt(hops[i]).swap(0, out, msg.sender, "");
    }
}

// It collects what two routers will take for an exact output, and the caller caps the sum.
contract SplitRouter {
    IRouter first; IRouter second; IToken token;

    function buyExactly(uint256 out, uint256 most, address[] calldata path) external {
        uint256 cost = first.getAmountsIn(out / 2, path)[0] + second.getAmountsIn(out / 2, path)[0];
        require(cost <= most);
        token.transferFrom(msg.sender, address(this), cost);
        first.swapTokensForExactTokens(out / 2, most, path, msg.sender, block.timestamp);
        second.swapTokensForExactTokens(out / 2, most, path, msg.sender, block.timestamp);
    }
}
