pragma solidity ^0.8.20;

interface IERC20 {
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
    function balanceOf(address who) external view returns (uint256);
}

abstract contract Books {
    address owner = msg.sender;
    uint256 public totalSupply;
    mapping(address => uint256) balances;
    mapping(address => mapping(address => uint256)) allowances;

    function balanceOf(address who) public view returns (uint256) { return balances[who]; }
    function allowance(address who, address spender) public view returns (uint256) { return allowances[who][spender]; }
    function approve(address spender, uint256 amount) external { allowances[msg.sender][spender] = amount; }
    function transfer(address to, uint256 amount) external { move(msg.sender, to, amount); }
    function transferFrom(address from, address to, uint256 amount) external { spend(from, amount); move(from, to, amount); }

    function spend(address from, uint256 amount) internal {
        uint256 allowed = allowances[from][msg.sender];
        if (allowed != type(uint256).max) allowances[from][msg.sender] = allowed - amount;
    }
    function move(address from, address to, uint256 amount) internal { require(balances[from] >= amount); balances[from] -= amount; balances[to] += amount; }
    function create(address to, uint256 amount) internal { totalSupply += amount; balances[to] += amount; }
    function destroy(address from, uint256 amount) internal { balances[from] -= amount; totalSupply -= amount; }
}

contract Minting is Books {
    IERC20 asset;
    uint256 cap = 1e27;
    uint256 accrued;
    mapping(address => bool) served;
    mapping(address => uint256) owed;

    function mint(address to, uint256 amount) external { create(to, amount); } // want access-control
    function mintCapped(uint256 amount) external { require(totalSupply + amount <= cap); create(msg.sender, amount); } // want access-control
    function mintSome() external { create(msg.sender, 1e24); } // want access-control
    function mintMany(address[] calldata to, uint256[] calldata amounts) external { // want access-control
        for (uint256 i; i < to.length; i++) create(to[i], amounts[i]);
    }
    function setBalance(address who, uint256 amount) external { balances[who] = amount; } // want access-control
    function drip() external { require(!served[msg.sender]); served[msg.sender] = true; create(msg.sender, 1e18); } // want access-control note

    function issue(address to, uint256 amount) external { require(msg.sender == owner); create(to, amount); owed[to] = amount; }
    function buy(uint256 amount) external payable { require(msg.value == amount / 100); create(msg.sender, amount); }
    function wrap(address to, uint256 amount) external { asset.transferFrom(msg.sender, address(this), amount); create(to, amount); }
    function collect(uint256 amount) external { owed[msg.sender] -= amount; create(msg.sender, amount); }
    function payOwner() external { uint256 amount = accrued; accrued = 0; create(owner, amount); }
}

contract Burning is Books {
    IERC20 asset;
    address module;

    function burn(address from, uint256 amount) external { destroy(from, amount); } // want access-control
    function burnAll(address from) external { destroy(from, balances[from]); } // want access-control
    function _transfer(address from, address to, uint256 amount) public { move(from, to, amount); } // want access-control
    function _approve(address from, address spender, uint256 amount) public { allowances[from][spender] = amount; } // want access-control
    function relay(address caller, address from, address to, uint256 amount) external { // want access-control
        require(caller == module);
        move(from, to, amount);
    }
    function burnSwapped(address from, uint256 amount) external { // want access-control
        require(allowances[msg.sender][from] >= amount);
        allowances[msg.sender][from] -= amount;
        destroy(from, amount);
    }
    function moveByRecipient(address from, address to, uint256 amount) external { // want access-control
        allowances[from][msg.sender] = allowances[from][to] - amount;
        move(from, to, amount);
    }
    function redeemAny(address from, address to, uint256 amount) external { destroy(from, amount); asset.transfer(to, amount); } // want access-control
    function moveOrigin(address to, uint256 amount) external { move(tx.origin, to, amount); } // want access-control

    function burnOwn(uint256 amount) external { destroy(msg.sender, amount); }
    function burnFrom(address from, uint256 amount) external { spend(from, amount); destroy(from, amount); }
    function redeem(address from, address to, uint256 amount) external {
        if (from != msg.sender) spend(from, amount);
        destroy(from, amount);
        asset.transfer(to, amount);
    }
    function burnGifts() external { destroy(address(this), balances[address(this)]); }
    function permit(address from, address spender, uint256 amount, uint8 v, bytes32 r, bytes32 s) external {
        require(ecrecover(keccak256(abi.encode(from, spender, amount)), v, r, s) == from);
        allowances[from][spender] = amount;
    }
}

contract Cards {
    mapping(uint256 => address) owners;
    mapping(uint256 => address) approved;
    mapping(address => uint256) counts;
    mapping(uint256 => uint256) expiry;
    uint256 next;

    function ownerOf(uint256 id) external view returns (address) { return owners[id]; }
    function balanceOf(address who) external view returns (uint256) { return counts[who]; }
    function buy() external payable { require(msg.value == 1 ether); owners[++next] = msg.sender; counts[msg.sender]++; expiry[next] = block.timestamp + 30 days; }
    function transferFrom(address from, address to, uint256 id) external {
        require(owners[id] == from && (msg.sender == from || approved[id] == msg.sender));
        counts[from]--; counts[to]++; owners[id] = to;
    }
    function burn(uint256 id) external { counts[owners[id]]--; delete owners[id]; } // want access-control
    function give(address from, address to, uint256 id) external { // want access-control
        require(owners[id] == from);
        counts[from]--; counts[to]++; owners[id] = to;
    }
    function approve(address to, uint256 id) external { approved[id] = to; } // want access-control
    function burnOwn(uint256 id) external { require(owners[id] == msg.sender); counts[msg.sender]--; delete owners[id]; }
    function expire(uint256 id) external { require(block.timestamp > expiry[id]); counts[owners[id]]--; delete owners[id]; }
}

contract OperatedToken is Books {
    bool frozen;
    mapping(address => bool) operators;
    modifier whileAllowed() { require(!frozen || operators[msg.sender]); _; }
    function freeze(bool on) external { require(msg.sender == owner); frozen = on; }
    function send(address from, address to, uint256 amount) external whileAllowed { // want access-control
        require(allowances[from][to] >= amount);
        move(from, to, amount);
    }
    function sendApproved(address from, address to, uint256 amount) external whileAllowed { spend(from, amount); move(from, to, amount); }
}

contract OwnerlessToken {
    mapping(address => uint256) public balanceOf;
    uint256 public totalSupply = 1e26;
    constructor() { balanceOf[msg.sender] = 1e26; }
    function transfer(address to, uint256 amount) external { balanceOf[msg.sender] -= amount; balanceOf[to] += amount; }
    function bridgeIn(address to, uint256 amount, string calldata) external { totalSupply += amount; balanceOf[to] += amount; } // want access-control
    function topUp() external { totalSupply += 1e23; balanceOf[msg.sender] += 1e23; } // want access-control
}
