// SPDX-License-Identifier: MIT
pragma solidity ^0.8.20;

import "./Markets.sol";

interface IPriceSource {
    function priceOf(uint256 amount) external view returns (uint256);
}

contract ReserveSource is IPriceSource {
    IPair pair;

    function priceOf(uint256 amount) external view returns (uint256) {
        (uint256 reserve0, uint256 reserve1,) = pair.getReserves(); // want price-manipulation note
        return amount * reserve1 / reserve0;
    }
}

contract Bonds {
    IPriceSource source; IToken principal; IToken payout;

    function bond(uint256 amount) external { // want price-manipulation
        principal.transferFrom(msg.sender, address(this), amount);
        payout.mint(msg.sender, source.priceOf(amount));
    }
}

contract AveragingOracle {
    IPair pair;
    uint256 lastSum; uint256 lastTime;
    uint256 public average;

    function update() external {
        (uint256 reserve0, uint256 reserve1, uint32 changed) = pair.getReserves();
        uint256 sum = pair.price0CumulativeLast() + (reserve1 << 112) / reserve0 * (block.timestamp - changed);
        require(block.timestamp >= lastTime + 1 hours);
        average = (sum - lastSum) / (block.timestamp - lastTime);
        lastSum = sum;
        lastTime = block.timestamp;
    }
}
