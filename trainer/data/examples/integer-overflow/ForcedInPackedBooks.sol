pragma solidity ^0.8.24;

interface IERC20 {
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
    function balanceOf(address account) external view returns (uint256);
    function mint(address to, uint256 amount) external;
}

interface IQuoter {
    function quote(address asset, uint128 amount) external view returns (uint256);
}

contract BasketShares {
    IERC20 public asset;
    uint128 public reserve;
    uint256 public supply;
    mapping(address => uint256) public shares;

    function join(uint256 wanted) external {
        uint128 cost = uint128(wanted * reserve / supply); // want integer-overflow
        require(asset.balanceOf(address(this)) >= uint256(reserve) + cost);
        reserve += cost;
        supply += wanted;
        shares[msg.sender] += wanted;
    }

    function joinWith(uint256 amount) external {
        asset.transferFrom(msg.sender, address(this), amount);
        uint256 minted = amount * supply / reserve;
        reserve += uint128(amount);
        supply += minted;
        shares[msg.sender] += minted;
    }

    function leave(uint256 count) external {
        uint256 amount = count * reserve / supply;
        shares[msg.sender] -= count;
        supply -= count;
        reserve -= uint128(amount);
        asset.transfer(msg.sender, amount);
    }
}

contract QuotedPlans {
    IERC20 public cash;
    IERC20 public points;
    IQuoter public quoter;
    uint256 public largestPlan;
    mapping(address => uint256) public plan;

    function subscribe(uint256 size) external {
        uint256 cost = quoter.quote(address(cash), uint128(size)); // want integer-overflow
        cash.transferFrom(msg.sender, address(this), cost);
        plan[msg.sender] += size;
    }

    function subscribeWithinLimit(uint256 size) external {
        if (size > largestPlan) revert();
        uint256 cost = quoter.quote(address(cash), uint128(size));
        cash.transferFrom(msg.sender, address(this), cost);
        plan[msg.sender] += size;
    }

    function buyPoints(uint256 count) external {
        cash.transferFrom(msg.sender, address(this), uint160(count)); // want integer-overflow
        points.mint(msg.sender, count);
    }
}

contract ExitQueue {
    struct Request { address payee; uint208 amount; uint48 due; }
    mapping(address => uint208) public staked;
    uint208 public total;
    Request[] public requests;

    function _minus(uint208 a, uint208 b) private pure returns (uint208) {
        unchecked {
            return a - b; // want integer-overflow
        }
    }

    function queue(uint208 amount) external {
        require(amount != 0);
        staked[msg.sender] = _minus(staked[msg.sender], amount);
        requests.push(Request(msg.sender, amount, uint48(block.timestamp + 7 days)));
    }
}

contract ExitsWithFees {
    IERC20 public token;
    mapping(address => uint256) public staked;
    mapping(address => uint256) public pending;
    uint256 public feeBps = 30;
    uint256 public fees;

    function leave(uint256 amount) external {
        unchecked {
            staked[msg.sender] -= amount; // want integer-overflow
        }
        token.transfer(msg.sender, amount);
    }

    function leaveWithFee(uint256 amount) external {
        uint256 fee = amount * feeBps / 10_000;
        staked[msg.sender] -= amount + fee;
        unchecked {
            fees += fee;
            pending[msg.sender] += amount;
        }
    }
}

// What is cut is only the caller's own wish, and the cut number is the only one that is used.
contract OwnTerms {
    struct Listing { uint96 floor; uint48 length; uint48 start; address seller; }
    mapping(uint256 => Listing) public listings;

    function list(uint256 id, uint256 floor, uint256 length, uint256 start) external {
        require(listings[id].seller == address(0));
        listings[id].seller = msg.sender;
        listings[id].floor = uint96(floor); // want integer-overflow note
        listings[id].length = uint48(length); // want integer-overflow note
        listings[id].start = uint48(start); // want integer-overflow note
    }
}

contract Memberships {
    uint256 public daily = 0.001 ether;
    mapping(address => uint256) public paidUntil;
    mapping(address => uint256) public guests;
    mapping(address => uint256) public lockers;

    function renew(uint256 length) external payable {
        uint16 wholeDays = uint16(length / 1 days); // want integer-overflow
        if (msg.value < wholeDays * daily) revert();
        paidUntil[msg.sender] = block.timestamp + length;
    }

    function invite(uint256 people) external payable {
        require(msg.value >= _fee(uint24(people))); // want integer-overflow
        guests[msg.sender] += people;
    }

    function rent(uint64 number) external payable {
        require(uint8(number) <= 3); // want integer-overflow
        lockers[msg.sender] = number;
    }

    function rentAFew(uint64 number) external payable {
        require(number <= 3 && msg.value == _fee(uint8(number)));
        lockers[msg.sender] = number;
    }

    function _fee(uint24 heads) private view returns (uint256) { return daily * heads; }
}
