// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

contract Router {
    function trade(IPair pair, IERC20 token, uint256 amount, uint256 most) external {
        (uint256 reserveIn, uint256 reserveOut, ) = pair.getReserves();
        uint256 cost = reserveIn * amount / (reserveOut - amount) + 1;
        require(cost <= most);
        require(token.transferFrom(msg.sender, address(pair), cost));
        pair.swap(0, amount, msg.sender, "");
    }
}
